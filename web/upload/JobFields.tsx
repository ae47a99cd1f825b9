import type { ReactNode } from 'react';
import type { Assembly } from '../../common/assembly.js';
import { usePlace } from '../app/location.js';
import { useSession } from '../app/session.js';
import { AssemblyField } from '../ui/AssemblyField.js';
import { Checkbox, Field, textOf } from '../ui/forms.js';

interface JobOptions {
  sample_name: string;
  assembly: Assembly;
  sample_type?: string;
  notes?: string;
  case_id?: string;
  snv_annotation: boolean;
  sv_annotation: boolean;
  enable_pathogenicity_scoring: boolean;
  split_by_sample: boolean;
}

export function jobOptionsOf(values: FormData): JobOptions {
  return {
    sample_name: textOf(values, 'sample_name'),
    assembly: textOf(values, 'assembly') as Assembly,
    sample_type: textOf(values, 'sample_type') || undefined,
    notes: textOf(values, 'notes') || undefined,
    case_id: textOf(values, 'case_id') || undefined,
    snv_annotation: values.has('snv_annotation'),
    sv_annotation: values.has('sv_annotation'),
    enable_pathogenicity_scoring: values.has('snv_annotation') && values.has('enable_pathogenicity_scoring'),
    split_by_sample: values.has('split_by_sample'),
  };
}

/** What every job has. */
export function JobFields({ fromReads }: { fromReads?: boolean }): ReactNode {
  const isFree = useSession().account.tier === 'free';
  const caseId = usePlace().query.case;
  const annotation = { defaultChecked: !isFree, disabled: isFree };
  return (
    <>
      <input type="hidden" name="case_id" value={caseId ?? ''} />
      <div className="fields">
        <Field label="Job name">
          <input
            name="sample_name"
            maxLength={255}
            required={fromReads}
            placeholder={fromReads ? undefined : "The file's name"}
          />
        </Field>
        <AssemblyField />
        <Field label="Sample type">
          <input name="sample_type" maxLength={255} placeholder="Optional, such as blood" />
        </Field>
      </div>
      <Field label="Notes">
        <textarea name="notes" rows={2} />
      </Field>
      <div className="row spacious">
        <Checkbox name="snv_annotation" label="Annotate small variants" {...annotation} />
        <Checkbox name="enable_pathogenicity_scoring" label="Add their scores" {...annotation} />
        <Checkbox
          name="sv_annotation"
          label={fromReads ? 'Call and annotate structural variants' : 'Annotate structural variants'}
          {...annotation}
          defaultChecked={!isFree && !fromReads}
        />
        <Checkbox name="split_by_sample" label="Also one VCF for each sample" />
      </div>
      {isFree && <p className="muted">This account's tier stores files, and does not annotate or call.</p>}
    </>
  );
}
