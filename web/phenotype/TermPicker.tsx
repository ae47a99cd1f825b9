import { useCombobox } from 'downshift';
import { type ReactNode, useState } from 'react';
import type { TermList as Terms } from '../../api/knowledge/term-route.js';
import { withQuery } from '../../client/connection.js';
import { useApi } from '../app/requests.js';
import { splitTerms } from '../ui/forms.js';
import { TermList, TERMS_PATH } from './TermList.js';

interface Props {
  label: string;
  hint: string;
  terms: string[];
  onChange: (terms: string[]) => void;
}

interface Suggestion {
  label: string;
  note: string;
  terms: string[];
}

/** Nothing is offered for earlier text, which a quick Enter would otherwise choose. */
function useSuggestions(typed: string): Suggestion[] {
  const given = splitTerms(typed);
  const found = useApi<Terms>(given.length === 1 ? withQuery(TERMS_PATH, { q: given[0] }) : null);
  if (given.length === 0 || found.isLoading || found.isPlaceholderData) return [];
  return [
    ...(found.data?.terms ?? []).map(({ id, name }) => ({ label: name, note: id, terms: [id] })),
    { label: given.join('; '), note: 'add as typed', terms: given },
  ];
}

export function TermPicker({ label, hint, terms, onChange }: Props): ReactNode {
  const [typed, setTyped] = useState('');
  const items = useSuggestions(typed);
  const { isOpen, highlightedIndex, getLabelProps, getInputProps, getMenuProps, getItemProps } = useCombobox({
    items,
    inputValue: typed,
    selectedItem: null,
    defaultHighlightedIndex: 0,
    itemToString: () => '',
    // Leaving the box must not give the patient whichever feature happened to be highlighted.
    stateReducer: (state, { type, changes }) =>
      type === useCombobox.stateChangeTypes.InputBlur ? { ...state, isOpen: false } : changes,
    onSelectedItemChange: ({ selectedItem }) => {
      if (!selectedItem) return;
      onChange([...new Set([...terms, ...selectedItem.terms])]);
      setTyped('');
    },
  });
  const input = getInputProps({
    onChange: ({ currentTarget }) => setTyped(currentTarget.value),
    onKeyDown: (event) => event.key === 'Enter' && event.preventDefault(),
    onPaste: (event) => {
      const pasted = splitTerms(event.clipboardData.getData('text'));
      if (pasted.length < 2) return;
      event.preventDefault();
      onChange([...new Set([...terms, ...pasted])]);
    },
  });
  return (
    <div className="field">
      <label {...getLabelProps()}>{label}</label>
      <div className="combobox">
        <input
          {...input}
          maxLength={200}
          placeholder="Type a feature or an HPO id"
          pattern="\s*"
          title="Choose a term from the list, or clear this box."
        />
        <ul {...getMenuProps()} hidden={!isOpen || items.length === 0}>
          {items.map((item, index) => (
            <li
              key={item.note}
              {...getItemProps({ item, index })}
              data-highlighted={index === highlightedIndex}
            >
              {item.label} <span className="muted">{item.note}</span>
            </li>
          ))}
        </ul>
      </div>
      <TermList terms={terms} onRemove={(term) => onChange(terms.filter((other) => other !== term))} />
      <small>{hint}</small>
    </div>
  );
}
