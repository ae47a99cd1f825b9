import { Fragment, type ReactNode } from 'react';
import type { Block, Layout, Tone } from '../../cases/reports/layout/blocks.js';
import { ClassBadge } from '../ui/badges.js';
import { Facts, Section, Table } from '../ui/layout.js';

const TONE_CLASSES: Record<Tone, string> = { significant: 'danger', uncertain: 'caution', neutral: 'accent' };

interface Props {
  layout: Layout;
  /** Controls to show beside a finding's title. They are not printed. */
  findingControls?: (findingId: string) => ReactNode;
}

/** Every character is escaped, so that a name cannot end the string. */
function cssString(text: string): string {
  return `"${[...text].map((character) => `\\${character.codePointAt(0)!.toString(16)} `).join('')}"`;
}

/** A report as its PDF has it. */
export function Pages({ layout, findingControls }: Props): ReactNode {
  const draw = (blocks: Block[]): ReactNode =>
    blocks.map((block, index) => <Fragment key={index}>{drawBlock(block, draw, findingControls)}</Fragment>);
  const margins = { laboratory: layout.laboratory, patient: layout.patient, reference: layout.reference };
  // A printed page's margins can be filled only from the root element's properties.
  const fillMargins = (): void => {
    for (const [name, text] of Object.entries(margins))
      document.documentElement.style.setProperty(`--report-${name}`, cssString(text));
  };
  return (
    <article className="report" aria-label="Case report" ref={fillMargins}>
      <header className="row">
        <div>
          <h1>{layout.title}</h1>
          <span className="muted">{layout.reference}</span>
        </div>
        <p className="push">
          <strong>{layout.laboratory}</strong>
          {layout.letterhead.map((line, index) => (
            <small key={index}>{line}</small>
          ))}
        </p>
      </header>
      {layout.sections.map(({ title, blocks }) =>
        title === null ? (
          <section key="" className="stack" aria-label="Result">
            {draw(blocks)}
          </section>
        ) : (
          <Section key={title} title={title}>
            {draw(blocks)}
          </Section>
        ),
      )}
    </article>
  );
}

function drawBlock(
  block: Block,
  draw: (blocks: Block[]) => ReactNode,
  controls: Props['findingControls'],
): ReactNode {
  switch (block.kind) {
    case 'paragraph':
      return <p>{block.small ? <small>{block.text}</small> : block.text}</p>;
    case 'notice':
      return (
        <div className={`notice ${TONE_CLASSES[block.tone]}`}>
          <strong>{block.title}</strong>
          {block.lines.map((line, index) => (
            <p key={index}>{line}</p>
          ))}
        </div>
      );
    case 'facts':
      return <Facts facts={Object.fromEntries(block.facts)} />;
    case 'list':
      return (
        <ul className="bulleted">
          {block.items.map((item, index) => (
            <li key={index}>{item}</li>
          ))}
        </ul>
      );
    case 'table': {
      const columns = block.columns.map(({ title }, at) => [title, (row: string[]) => row[at]]);
      return <Table rows={block.rows} columns={Object.fromEntries(columns)} />;
    }
    case 'finding':
      return (
        <div className="finding stack">
          <header className="row">
            <h3>{block.title}</h3>
            <ClassBadge name={block.classification} />
            <div className="push row screen-only">{controls?.(block.finding_id)}</div>
          </header>
          {draw(block.blocks)}
        </div>
      );
  }
}
