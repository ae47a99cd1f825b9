import { type ReactNode, useState } from 'react';
import { useSession } from '../app/session.js';
import { fileSize } from '../ui/format.js';
import { Field, Form } from '../ui/forms.js';
import { useFollowJob } from './destination.js';
import { DropZone } from './DropZone.js';
import { JobFields, jobOptionsOf } from './JobFields.js';
import { useUpload } from './upload.js';

export function VariantFileForm(): ReactNode {
  const { jobs } = useSession();
  const upload = useUpload();
  const follow = useFollowJob();
  const [source, setSource] = useState<File[] | string>('');
  const files = typeof source === 'string' ? [] : source;

  const submit = async (values: FormData): Promise<void> => {
    const options = jobOptionsOf(values);
    const accepted =
      typeof source === 'string'
        ? await jobs.fromCloudUrl({ ...options, cloud_url: source.trim() })
        : await upload.send('/jobs/upload', { ...options, file: source[0] });
    await follow(accepted);
  };
  return (
    <Form
      submit="Start the job"
      disabled={source.length === 0 || files.length > 1}
      onSubmit={submit}
      aside={upload.progress}
    >
      <DropZone
        title={files.length === 1 ? files[0].name : 'Drop a variant file here, or choose one'}
        hint={files.length === 1 ? fileSize(files[0].size) : 'VCF, plain or gzipped, or a CSV or TSV table'}
        onFiles={setSource}
      />
      {files.length > 1 && (
        <p className="notice caution" role="alert">
          A job takes one variant file, and {files.length} were dropped. FASTQ files go under Sequencing
          reads.
        </p>
      )}
      <Field label="Or its URL">
        <input
          placeholder="https://, s3://, gs:// or az://"
          value={typeof source === 'string' ? source : ''}
          onChange={({ target }) => setSource(target.value)}
        />
      </Field>
      <JobFields />
    </Form>
  );
}
