import type { ReactNode } from 'react';
import { layOutPedigree, type Relative, SYMBOL } from './pedigree-layout.js';

const RADIUS = SYMBOL / 2;
const LONGEST_LABEL = 13;
const PROBAND_ARROW = `M${-RADIUS - 14} ${RADIUS + 2}l10 -8m-6 0h6l-1.5 6`;

function describe({ id, proband, sex, affected, father, mother }: Relative): string {
  const state = affected === null ? 'affected status unknown' : affected ? 'affected' : 'unaffected';
  const parents = [father, mother].filter(Boolean).join(' and ');
  return `${id}: ${[proband && 'proband', sex ?? 'sex unknown', state, parents && `child of ${parents}`].filter(Boolean).join(', ')}`;
}

function Shape({ sex }: Pick<Relative, 'sex'>): ReactNode {
  if (sex === 'female') return <circle r={RADIUS} />;
  if (sex === 'male') return <rect x={-RADIUS} y={-RADIUS} width={SYMBOL} height={SYMBOL} />;
  return <polygon points={`0,${-RADIUS - 2} ${RADIUS + 2},0 0,${RADIUS + 2} ${-RADIUS - 2},0`} />;
}

/** In the standard symbols. A question mark keeps "unknown" apart from "unaffected". */
export function PedigreeDrawing({ people }: { people: Relative[] }): ReactNode {
  const { width, height, places, lines } = layOutPedigree(people);
  return (
    <figure className="pedigree">
      <svg
        role="img"
        aria-label={`Pedigree. ${people.map(describe).join('. ')}`}
        width={width}
        viewBox={`0 0 ${width} ${height}`}
      >
        <path d={lines.join('')} />
        {places.map(({ person, x, y }, index) => (
          <g key={index} transform={`translate(${x} ${y})`} data-affected={person.affected}>
            <title>{describe(person)}</title>
            <Shape sex={person.sex} />
            {person.affected === null && <text y={4}>?</text>}
            {person.proband && <path d={PROBAND_ARROW} />}
            <text y={RADIUS + 16}>
              {person.id.length > LONGEST_LABEL ? `${person.id.slice(0, LONGEST_LABEL - 1)}…` : person.id}
            </text>
          </g>
        ))}
      </svg>
      <figcaption>Filled: affected. Question mark: not known. Arrow: the proband.</figcaption>
    </figure>
  );
}
