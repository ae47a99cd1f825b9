import { type ReactNode, useState } from 'react';
import { useRemembered } from '../app/remembered.js';
import { Checkbox } from '../ui/forms.js';
import { Dialog } from '../ui/layout.js';

export interface ColumnChoice {
  /** By a column's id, where the user has departed from the default. */
  shown: Record<string, boolean>;
  exportAll: boolean;
}

export interface OptionalColumn {
  id: string;
  label: string;
  byDefault: boolean;
}

const DEFAULT_CHOICE: ColumnChoice = { shown: {}, exportAll: false };

export function useColumnChoice(): [ColumnChoice, (choice: ColumnChoice) => void] {
  return useRemembered(localStorage, 'columns.1', DEFAULT_CHOICE);
}

export function isShown({ shown }: ColumnChoice, { id, byDefault }: OptionalColumn): boolean {
  return shown[id] ?? byDefault;
}

interface Props {
  columns: OptionalColumn[];
  choice: ColumnChoice;
  onChange: (choice: ColumnChoice) => void;
}

export function ColumnChooser({ columns, choice, onChange }: Props): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button onClick={() => setOpen(true)}>Columns</button>
      {isOpen && (
        <Dialog title="Columns" onClose={() => setOpen(false)}>
          <div className="stack">
            <div className="column-list">
              {columns.map((column) => (
                <Checkbox
                  key={column.id}
                  label={column.label}
                  checked={isShown(choice, column)}
                  onChange={({ target }) =>
                    onChange({ ...choice, shown: { ...choice.shown, [column.id]: target.checked } })
                  }
                />
              ))}
            </div>
            <Checkbox
              label="Export every column to TSV and CSV, shown or not"
              checked={choice.exportAll}
              onChange={({ target }) => onChange({ ...choice, exportAll: target.checked })}
            />
            <div className="row">
              <button onClick={() => onChange(DEFAULT_CHOICE)}>Use the defaults</button>
              <span className="muted">This browser remembers your choice.</span>
            </div>
          </div>
        </Dialog>
      )}
    </>
  );
}
