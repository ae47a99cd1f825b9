import { type ReactNode, useState } from 'react';
import type { Assay, PipelineType, SequencerType } from '../../genomics/calling/assay.js';
import { Field, Form, Select, textOf } from '../ui/forms.js';
import { useFollowJob } from './destination.js';
import { DropZone } from './DropZone.js';
import { JobFields, jobOptionsOf } from './JobFields.js';
import { BLANK_SAMPLE, type Mate, sampleFault, sampleFields, withFiles } from './samples.js';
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
const LAYOUTS: Record<Assay['layout'], string> = { paired: 'Paired', single: 'Single' };

export function ReadsForm(): ReactNode {
  const upload = useUpload();
  const follow = useFollowJob();
  const [pipeline, setPipeline] = useState<PipelineType>('germline');
  const [layout, setLayout] = useState('paired');
  const [samples, setSamples] = useState([BLANK_SAMPLE]);
  const mates: Mate[] = layout === 'paired' || samples.some(({ r2 }) => r2) ? ['r1', 'r2'] : ['r1'];

  const choosePipeline = (chosen: PipelineType): void => {
    setPipeline(chosen);
    setSamples(samples.map((sample) => ({ ...sample, part: '' })));
  };
  const submit = async (values: FormData): Promise<void> => {
    const fault = sampleFault(samples, pipeline, mates);
    if (fault) throw new Error(fault);
    const intervals = values.get('interval_file') as File;
    const accepted = await upload.send('/jobs/upload/calling', {
      ...jobOptionsOf(values),
      pipeline_type: pipeline,
      sequencer_type: textOf(values, 'sequencer_type'),
      data_type: textOf(values, 'data_type'),
      read_layout: layout,
      interval_file: intervals.name ? intervals : undefined,
      ...sampleFields(samples, pipeline, mates),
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
            onChange={({ target }) => ['pacbio', 'ont'].includes(target.value) && setLayout('single')}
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
        title="Drop FASTQ files here, or choose them"
        hint="Names that end in _R1 and _R2 are paired. Join a sample's lanes first."
        onFiles={(files) => setSamples(withFiles(samples, files))}
      />
      <SampleTable
        samples={samples}
        isGermline={pipeline === 'germline'}
        mates={mates}
        onChange={setSamples}
      />
      <Field label="Targeted regions" hint="A BED file, for an exome or a panel.">
        <input name="interval_file" type="file" />
      </Field>
      <JobFields fromReads />
    </Form>
  );
}
