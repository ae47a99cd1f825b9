import { useCombobox } from 'downshift';
import type { ReactNode } from 'react';
import type { TumourTypes } from '../../api/tumour/knowledge-routes.js';
import { withQuery } from '../../client/connection.js';
import type { EnteredTumourType } from '../../genomics/classification/result.js';
import { useApi } from '../app/requests.js';
import { Badge } from '../ui/badges.js';

interface Props {
  value: string;
  onChange: (value: string) => void;
  /** The form field's name, for a form that is read as a whole. */
  name?: string;
}

/** The type as it was entered, beside what it was taken for. */
export function TumourTypeMatch({ type }: { type: EnteredTumourType }): ReactNode {
  const { entered, name, oncotree_code, doid } = type;
  const ids = [oncotree_code, doid].filter(Boolean).join(', ');
  if (name === null)
    return (
      <>
        {entered} <Badge tone="caution">not understood</Badge>
      </>
    );
  return `${name.toLowerCase() === entered.toLowerCase() ? entered : `${entered}, taken as ${name}`}${ids && ` (${ids})`}`;
}

/** Free text is kept as it is typed. A suggestion only replaces it when it is chosen. */
export function TumourTypePicker({ value, onChange, name }: Props): ReactNode {
  const found = useApi<TumourTypes>(
    value.trim() === '' ? null : withQuery('/api/tumour-types', { q: value }),
  );
  const current = found.isPlaceholderData || value.trim() === '' ? undefined : found.data;
  const items = current?.tumour_types ?? [];
  const { isOpen, highlightedIndex, getLabelProps, getInputProps, getMenuProps, getItemProps } = useCombobox({
    items,
    inputValue: value,
    selectedItem: null,
    itemToString: (item) => item?.name ?? '',
    stateReducer: (state, { type, changes }) =>
      type === useCombobox.stateChangeTypes.InputBlur ? { ...state, isOpen: false } : changes,
    onSelectedItemChange: ({ selectedItem }) => selectedItem && onChange(selectedItem.name),
  });
  return (
    <div className="field">
      <label {...getLabelProps()}>Tumour type</label>
      <div className="combobox">
        <input
          {...getInputProps({ onChange: ({ currentTarget }) => onChange(currentTarget.value) })}
          name={name}
          maxLength={500}
        />
        <ul {...getMenuProps()} hidden={!isOpen || items.length === 0}>
          {items.map((item, index) => (
            <li
              key={item.oncotree_code ?? item.name}
              {...getItemProps({ item, index })}
              data-highlighted={index === highlightedIndex}
            >
              {item.name}{' '}
              <span className="muted">{[item.oncotree_code, item.tissue].filter(Boolean).join(', ')}</span>
            </li>
          ))}
        </ul>
      </div>
      <small>
        {current?.match ? (
          <TumourTypeMatch type={current.match} />
        ) : (
          'A name, an OncoTree code or a Disease Ontology id.'
        )}
      </small>
    </div>
  );
}
