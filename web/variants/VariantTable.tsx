import type { KeyboardEvent, ReactNode } from 'react';
import type { Variant } from '../../client/variants.js';
import { usePlace } from '../app/location.js';
import { rowKey, type Scope } from '../app/scope.js';
import { NoteBadges, notesOfRow, useNotes } from '../notes/tags.js';
import type { NoteView } from '../../api/cases/note-routes.js';
import { CallFlags, placeOf, titleOf } from './cells.js';
import type { Column } from './columns.js';

const STEP_OF_KEY: Record<string, number> = { ArrowDown: 1, j: 1, ArrowUp: -1, k: -1 };

interface Props<Row> {
  rows: Row[];
  /** Those that follow the variant's name. */
  columns: Column<Row>[];
  sortable?: boolean;
  scope: Scope;
}

/** A click or Enter opens a row. The arrow keys move among the rows, and take an open panel along. */
export function VariantTable<Row extends { variant: Variant }>({
  rows,
  columns,
  sortable,
  scope,
}: Props<Row>): ReactNode {
  const { query, changeQuery } = usePlace();
  const { open, sort = 'position' } = query;
  const openIndex = rows.findIndex(({ variant }) => rowKey(variant) === open);
  const show = (index: number): void =>
    changeQuery({ open: rowKey(rows[index].variant) }, { replace: open !== undefined });
  const onKey = (event: KeyboardEvent<HTMLTableRowElement>, index: number): void => {
    if (event.key === 'Enter') return show(index);
    const target = index + STEP_OF_KEY[event.key];
    if (!rows[target] || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    (event.currentTarget.parentElement!.children[target] as HTMLElement).focus();
    if (open !== undefined) show(target);
  };

  const notes = useNotes(scope).data?.notes ?? [];
  const shown = [nameColumn(notes), ...columns].filter(({ secondary }) => !secondary || open === undefined);
  return (
    <table className="variant-table" aria-label="Variants">
      <thead>
        <tr>
          {shown.map((column, index) => (
            <Heading key={index} {...column} current={sortable ? sort : null} />
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row, index) => (
          <tr
            key={rowKey(row.variant)}
            tabIndex={index === Math.max(openIndex, 0) ? 0 : -1}
            aria-current={index === openIndex}
            onClick={() => show(index)}
            onKeyDown={(event) => onKey(event, index)}
          >
            {shown.map(({ cell }, position) => (
              <td key={position}>{cell(row)}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

const nameColumn = (notes: NoteView[]): Column => ({
  heading: 'Variant',
  sort: 'gene',
  cell: ({ variant }) => (
    <>
      <span className="strong clipped" title={titleOf(variant)}>
        {titleOf(variant)}
      </span>
      <small className="clipped" title={placeOf(variant)}>
        <CallFlags variant={variant} /> {placeOf(variant) !== titleOf(variant) && placeOf(variant)}
      </small>
      <NoteBadges notes={notesOfRow(notes, rowKey(variant))} />
    </>
  ),
});

function Heading({ heading, sort, current }: Omit<Column, 'cell'> & { current: string | null }): ReactNode {
  const { changeQuery } = usePlace();
  const label = <span className="clipped">{heading}</span>;
  if (!sort || current === null) return <th>{label}</th>;
  const reversed = sort.startsWith('-') ? sort.slice(1) : `-${sort}`;
  const direction = current.startsWith('-') ? 'descending' : 'ascending';
  const next = { [sort]: reversed, [reversed]: null }[current];
  return (
    <th aria-sort={next === undefined ? undefined : direction}>
      <button onClick={() => changeQuery({ sort: next === undefined ? sort : next })}>{label}</button>
    </th>
  );
}
