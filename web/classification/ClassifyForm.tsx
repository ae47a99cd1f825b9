import { type ReactNode, useState } from 'react';
import type { ClassificationView, ClassifyBody, ModelList } from '../../api/classification/schemas.js';
import { VarloomError } from '../../client/connection.js';
import type { Coordinates } from '../../genomics/variant/variant-data.js';
import { classificationLink, useGo, usePlace } from '../app/location.js';
import { useApi } from '../app/requests.js';
import type { Scope } from '../app/scope.js';
import { useSession } from '../app/session.js';
import { alterationOfName } from '../tumour/alteration-names.js';
import { TumourTypePicker } from '../tumour/TumourTypePicker.js';
import { AssemblyField } from '../ui/AssemblyField.js';
import { alleleName } from '../ui/format.js';
import { Checkbox, Field, Form, Select, splitTerms, textOf } from '../ui/forms.js';

const GUIDELINES = { acmg: 'Germline (ACMG/AMP 2015)', amp: 'Somatic (AMP/ASCO/CAP 2017)' };

function variantDataOf(name: string): ClassifyBody['variant_data'] {
  const [, chrom, pos, ref, alt] = /^(\S+):(\d+) ([A-Z]+)>([A-Z]+)$/i.exec(name) ?? [];
  if (chrom) return { chrom, pos: Number(pos), ref, alt };
  return alterationOfName(name) ?? (/^rs\d+$/i.test(name) ? { rsid: name } : { hgvs: name });
}

export function ClassifyForm({ scope }: { scope?: Scope }): ReactNode {
  const { connection } = useSession();
  const go = useGo();
  const { query } = usePlace();
  const [name, setName] = useState(query.variant ?? '');
  const [tumourType, setTumourType] = useState((scope?.isSomatic && scope.phenotypeTerms[0]) || '');
  const [guideline, setGuideline] = useState(query.guideline ?? (scope?.isSomatic ? 'amp' : 'acmg'));
  const [candidates, setCandidates] = useState<Coordinates[]>([]);

  const classify = async (values: FormData): Promise<void> => {
    const request = {
      variant_data: variantDataOf(name.trim()),
      classification_type: guideline,
      assembly: scope?.assembly ?? textOf(values, 'assembly'),
      ...scope?.owner,
      phenotype_terms: splitTerms(textOf(values, 'phenotype_terms')),
      description: textOf(values, 'description') || undefined,
      model: textOf(values, 'model') || undefined,
      use_clinvar_assertion: values.has('use_clinvar_assertion'),
    };
    setCandidates([]);
    try {
      const result = await connection.json<ClassificationView>(
        'POST',
        '/api/analyze/classify-variant',
        request,
      );
      await go(classificationLink(result.classification_id));
    } catch (error) {
      if (error instanceof VarloomError)
        setCandidates((error.problem.candidates as Coordinates[] | undefined) ?? []);
      throw error;
    }
  };
  return (
    <Form submit="Classify" onSubmit={classify}>
      <div className="fields">
        <Field
          label="Variant"
          hint={`HGVS, an rsID, or coordinates such as 17-43045615-G-A${guideline === 'amp' ? '; or ERBB2 amplification, CDKN2A deletion, EML4::ALK' : ''}`}
        >
          <input
            required
            autoFocus
            spellCheck={false}
            value={name}
            onChange={({ target }) => setName(target.value)}
          />
        </Field>
        <Field label="Guideline">
          <Select
            options={GUIDELINES}
            value={guideline}
            onChange={({ target }) => setGuideline(target.value)}
          />
        </Field>
        {!scope && <AssemblyField />}
        {guideline === 'amp' ? (
          <TumourTypePicker name="phenotype_terms" value={tumourType} onChange={setTumourType} />
        ) : (
          <Field label="Phenotype" hint="Optional. Part several with semicolons.">
            <input
              name="phenotype_terms"
              defaultValue={scope?.isSomatic ? '' : scope?.phenotypeTerms.join('; ')}
            />
          </Field>
        )}
      </div>
      {candidates.length > 0 && (
        <fieldset className="row spacious">
          <legend>Which variant is meant?</legend>
          {candidates.map(alleleName).map((candidate) => (
            <Checkbox
              key={candidate}
              type="radio"
              name="candidate"
              label={candidate}
              checked={name === candidate}
              onChange={() => setName(candidate)}
            />
          ))}
        </fieldset>
      )}
      <ModelFields />
      <Checkbox name="use_clinvar_assertion" label="Count ClinVar's record of this variant" defaultChecked />
    </Form>
  );
}

function ModelFields(): ReactNode {
  const { data } = useApi<ModelList>('/api/models');
  if (!data?.models.length) return null;
  return (
    <div className="fields">
      <Field
        label="Case notes"
        hint="They are sent to the model, which may propose criteria from them, such as a confirmed de novo."
      >
        <textarea name="description" rows={3} />
      </Field>
      <Field label="Model">
        <Select name="model" blank={`Default (${data.default ?? 'none'})`} options={data.models} />
      </Field>
    </div>
  );
}
