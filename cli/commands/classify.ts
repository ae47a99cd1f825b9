import { once } from 'node:events';
import { statSync } from 'node:fs';
import { setFlagsFromString } from 'node:v8';
import { type Command, Option } from 'commander';
import { parseJson, validate } from '../../api/http/validation.js';
import { ASSEMBLIES, type Assembly, otherAssembly } from '../../common/assembly.js';
import { varloomHome } from '../../common/paths.js';
import { asProblem, invalidField, Problem, problemDocument } from '../../common/problem.js';
import { classifyVariant } from '../../genomics/classification/classify.js';
import { CLASSIFICATION_TYPES, type ClassificationType } from '../../genomics/classification/codes.js';
import { withNoModel, withoutAdvice } from '../../genomics/classification/model/advice.js';
import { consultModel } from '../../genomics/classification/model/consult.js';
import { modelTaskFor, readModelSettings } from '../../genomics/classification/model/settings.js';
import type { AdvisedResult } from '../../genomics/classification/model/types.js';
import {
  type ClassificationRequest,
  classificationRequestSchema,
} from '../../genomics/classification/request.js';
import { lineBatches, textFile, type TextSource } from '../../genomics/formats/text/lines.js';
import { type Bundle, openBundle } from '../../genomics/reference/bundle.js';
import { currentBundleDirectory } from '../../genomics/reference/library.js';

interface Options {
  type?: ClassificationType;
  assembly: Assembly;
  clinvarAssertion: boolean;
  clinvarCriteria: boolean;
  model: boolean;
}

const MAX_NESTING = 8;
/** Also how many calls to a model are out at once. */
const LINES_A_WRITE = 8;

function inputOf(file: string): TextSource {
  if (file === '-') return { name: 'The input', stream: () => process.stdin };
  if (statSync(file, { throwIfNoEntry: false })?.isDirectory() === false) return textFile(file);
  throw new Problem('not_found', `There is no file ${file}. Name one, or send the lines to standard input.`);
}

/** A line's own type and assembly win over the flags; nothing brings back a record that the flag hides. */
function requestOf(line: string, { type, assembly, clinvarAssertion }: Options): ClassificationRequest {
  const value = parseJson(line, 'line', MAX_NESTING);
  if (typeof value !== 'object' || value === null || Array.isArray(value))
    throw invalidField('line', 'must be a JSON object');
  const body = 'variant_data' in value ? value : { variant_data: value };
  const request = validate(
    classificationRequestSchema,
    { classification_type: type, assembly, ...body },
    'line',
  );
  return clinvarAssertion ? request : { ...request, use_clinvar_assertion: false };
}

class LineClassifier {
  private readonly bundles = new Map<Assembly, Bundle | null>();
  private readonly settings = readModelSettings();
  lines = 0;
  problems = 0;
  lacksReference = false;

  constructor(private readonly options: Options) {}

  /** The result or problem as a line of JSON, or nothing for a blank line. */
  async answer(line: string): Promise<string> {
    const number = ++this.lines;
    if (line.trim() === '') return '';
    try {
      return `${JSON.stringify(await this.classify(requestOf(line, this.options)))}\n`;
    } catch (error) {
      const problem = asProblem(error);
      if (problem === null) throw error;
      this.problems++;
      this.lacksReference ||= problem.code === 'reference_not_installed';
      return `${JSON.stringify(problemDocument({ ...problem.data, line: number }))}\n`;
    }
  }

  private async classify(request: ClassificationRequest): Promise<AdvisedResult> {
    const { assembly } = request;
    const task = this.options.model ? modelTaskFor(this.settings, request.model) : null;
    const bundle = this.bundle(assembly);
    if (bundle === null) {
      throw new Problem(
        'reference_not_installed',
        `No ${assembly} reference is installed. Run "varloom data install --assembly ${assembly}".`,
      );
    }
    const result = classifyVariant(bundle, request, {
      otherBundle: () => this.bundle(otherAssembly(assembly)),
      useClinvarCriteria: this.options.clinvarCriteria,
    });
    if (!this.options.model) return withoutAdvice(result, request, '--no-model was given');
    if (task === null) return withNoModel(result, request, this.settings);
    return consultModel(this.settings, { ...task, result, text: request });
  }

  private bundle(assembly: Assembly): Bundle | null {
    if (!this.bundles.has(assembly)) {
      const directory = currentBundleDirectory(varloomHome(), assembly);
      this.bundles.set(assembly, directory === null ? null : openBundle(directory));
    }
    return this.bundles.get(assembly)!;
  }
}

async function classify(file: string, options: Options): Promise<void> {
  // The rules are hundreds of small functions, and inlining them costs V8 more CPU time than a run wins back.
  setFlagsFromString('--no-turbo-inlining');
  const classifier = new LineClassifier(options);
  for await (const batch of lineBatches(inputOf(file))) {
    for (let at = 0; at < batch.length; at += LINES_A_WRITE) {
      const answers = await Promise.all(
        batch.slice(at, at + LINES_A_WRITE).map((line) => classifier.answer(line)),
      );
      if (!process.stdout.write(answers.join(''))) await once(process.stdout, 'drain');
    }
  }
  const { problems, lines, lacksReference } = classifier;
  if (problems > 0)
    console.error(`varloom: ${problems} of ${lines} lines gave a problem instead of a result.`);
  if (lacksReference) process.exitCode = 1;
}

export function register(program: Command): void {
  program
    .command('classify')
    .description('classify variants by the ACMG or AMP rules, with no server')
    .argument('[file]', 'one JSON object a line: a request body, or a bare variant_data', '-')
    .addOption(
      new Option('--type <type>', 'for lines that name no classification_type').choices(CLASSIFICATION_TYPES),
    )
    .addOption(
      new Option('--assembly <name>', 'for lines that name none').choices(ASSEMBLIES).default('GRCh38'),
    )
    .option('--no-clinvar-assertion', "hide ClinVar's record of each variant itself")
    .option(
      '--no-clinvar-criteria',
      "turn PP5 and BP6 off: ClinVar's record is shown and flagged, but sets no class",
    )
    .option('--no-model', 'apply the rules alone, though VARLOOM_MODELS names a model')
    .action(classify);
}
