import type { ReactNode } from 'react';
import type { JobView } from '../../api/jobs/schemas.js';
import { ASSEMBLIES, type Assembly } from '../../common/assembly.js';
import { usePlace } from '../app/location.js';
import { useApi } from '../app/requests.js';
import { Field, Select } from './forms.js';

/** Each choice says what reference data stands behind it. */
export function AssemblyField(): ReactNode {
  const { data } = useApi<{ references: NonNullable<JobView['reference']>[] }>('/api/references');
  const { query } = usePlace();
  const labelOf = (assembly: Assembly): string => {
    const reference = data?.references.find((one) => one.assembly === assembly);
    if (data && !reference) return `${assembly} (no reference data)`;
    return reference?.synthetic ? `${assembly} (synthetic demo)` : assembly;
  };
  return (
    <Field label="Assembly">
      <Select
        name="assembly"
        defaultValue={query.assembly}
        options={Object.fromEntries(ASSEMBLIES.map((name) => [name, labelOf(name)]))}
      />
    </Field>
  );
}
