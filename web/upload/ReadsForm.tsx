import { type ReactNode, useState } from 'react';
import type { Assay, PipelineType, SequencerType } from '../../genomics/calling/assay.js';
import { Field, Form, Select, textOf } from '../ui/forms.js';
import { useFollowJob } from './destination.js';
import { DropZone } from './DropZone.js';
import { JobFields, jobOptionsOf } from './JobFields.js';
import type { Way } from './read-names.js';
import { BLANK_SAMPLE, sampleFault, sampleFields, WAYS, withFiles } from './samples.js';
import { SampleTable } from './SampleTable.js';
import { useUpload } from './upload.js';

const PIPELINES: Record<PipelineType, string> = {
  germline: 'Germline: a person or family',
  somatic_paired: 'Tumour with its normal',
  somatic_tumor_only: 'Tumour alone',
};
const SEQUENCERS: Record<SequencerType, string> = {
  illumina: 'Illumina',
  mgi: 'MGI',
  element: 'Element',
  ultima: 'Ultima',
  pacbio: 'PacBio',
  ont: 'Oxford Nanopore',
};
const DATA_TYPES: Record<Assay['dataType'], string> = { wgs: 'Whole genome', wes: 'Exome or panel' };
const LAYOUTS = { paired: 'Paired FASTQ', single: 'Single FASTQ', alignment: 'BAM or CRAM' };
const WAYS_OF: Record<string, Way[]> = { paired: ['r1', 'r2'], single: ['r1'], alignment: ['alignment'] };

export function ReadsForm(): ReactNode {
  const upload = useUpload();
  const follow = useFollowJob();
  const [pipeline, setPipeline] = useState<PipelineType>('germline');
  const [layout, setLayout] = useState('paired');
  const [samples, setSamples] = useState([BLANK_SAMPLE]);
  const ways = WAYS.filter(
    (way) => WAYS_OF[layout].includes(way) || samples.some((sample) => sample[way].length > 0),
  );

  const choosePipeline = (chosen: PipelineType): void => {
    setPipeline(chosen);
    setSamples(samples.map((sample) => ({ ...sample, part: '' })));
  };
  const addFiles = (files: File[]): void => {
    const grown = withFiles(samples, files);
    setSamples(grown);
    if (grown.length > 0 && grown.every(({ alignment }) => alignment.length > 0)) setLayout('alignment');
  };
  const submit = async (values: FormData): Promise<void> => {
    const isPaired =
      layout === 'paired' || (layout === 'alignment' && samples.some(({ r2 }) => r2.length > 0));
    const fault = sampleFault(samples, pipeline, isPaired);
    if (fault) throw new Error(fault);
    const intervals = values.get('interval_file') as File;
    const accepted = await upload.send('/jobs/upload/calling', {
      ...jobOptionsOf(values),
      pipeline_type: pipeline,
      sequencer_type: textOf(values, 'sequencer_type'),
      data_type: textOf(values, 'data_type'),
      read_layout: isPaired ? 'paired' : 'single',
      sv_calling: values.has('sv_annotation'),
      interval_file: intervals.name ? intervals : undefined,
      ...sampleFields(samples, pipeline),
    });
    await follow(accepted);
  };
  return (
    <Form submit="Start the job" disabled={samples.length === 0} onSubmit={submit} aside={upload.progress}>
      <div className="fields">
        <Field label="Study">
          <Select
            options={PIPELINES}
            value={pipeline}
            onChange={({ target }) => choosePipeline(target.value as PipelineType)}
          />
        </Field>
        <Field label="Sequencer">
          <Select
            name="sequencer_type"
            options={SEQUENCERS}
            onChange={({ target }) =>
              ['pacbio', 'ont'].includes(target.value) && layout === 'paired' && setLayout('single')
            }
          />
        </Field>
        <Field label="Library">
          <Select name="data_type" options={DATA_TYPES} />
        </Field>
        <Field label="Read layout">
          <Select options={LAYOUTS} value={layout} onChange={({ target }) => setLayout(target.value)} />
        </Field>
      </div>
      <DropZone
        multiple
        title="Drop FASTQ, BAM or CRAM files here, or choose them"
        hint="Mates (_R1, _R2) and lanes (_L001, _L002) are grouped by their names."
        onFiles={addFiles}
      />
      <SampleTable samples={samples} isGermline={pipeline === 'germline'} ways={ways} onChange={setSamples} />
      <Field label="Targeted regions" hint="A BED file, for an exome or a panel.">
        <input name="interval_file" type="file" />
      </Field>
      <JobFields fromReads />
    </Form>
  );
}
