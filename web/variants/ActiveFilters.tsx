import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { usePlace } from '../app/location.js';
import { FilterText, useFilter } from './filters.js';

export function ActiveFilters(): ReactNode {
  const { path, changeQuery } = usePlace();
  const parameters = Object.entries(useFilter());
  if (parameters.length === 0) return null;
  return (
    <div className="row whole-line" role="group" aria-label="Active filters">
      {parameters.map(([name, value]) => (
        <button
          key={name}
          className="chip"
          title="Remove this filter"
          onClick={() => changeQuery({ [name]: null })}
        >
          <span className="clipped">
            <FilterText name={name} value={value} />
          </span>
        </button>
      ))}
      <Link to={path}>Clear</Link>
    </div>
  );
}
