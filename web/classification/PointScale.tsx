import type { ReactNode } from 'react';
import type { AcmgClass } from '../../genomics/classification/codes.js';
import type { AcmgResult } from '../../genomics/classification/result.js';
import { signed } from '../ui/format.js';

const [LOWEST, HIGHEST] = [-10, 14];
const WIDTH = 360;
const STEP = WIDTH / (HIGHEST - LOWEST + 1);

/** The bands of Tavtigian 2020. */
const BANDS = [
  { name: 'B', of: 'Benign', from: LOWEST, to: -7, range: '≤ −7', tone: 'good' },
  { name: 'LB', of: 'Likely Benign', from: -6, to: -1, range: '−6 to −1', tone: 'good' },
  { name: 'VUS', of: 'Uncertain Significance (VUS)', from: 0, to: 5, range: '0 to 5', tone: 'caution' },
  { name: 'LP', of: 'Likely Pathogenic', from: 6, to: 9, range: '6 to 9', tone: 'danger' },
  { name: 'P', of: 'Pathogenic', from: 10, to: HIGHEST, range: '≥ 10', tone: 'danger' },
];

const SET_BY = {
  criteria: null,
  expert_panel: "An expert panel's verdict in ClinVar sets the class, not the points.",
  clinvar: "ClinVar's record sets the class, not the points.",
  risk_allele: 'A risk allele is never benign, whatever its points.',
};

const centreOf = (points: number): number =>
  (Math.min(Math.max(points, LOWEST), HIGHEST) - LOWEST + 0.5) * STEP;

export function PointScale({
  points,
  classification,
  basis,
  withoutModel = points,
}: {
  points: number;
  classification: AcmgClass;
  basis: NonNullable<AcmgResult['class_basis']>;
  withoutModel?: number;
}): ReactNode {
  const modelPart = withoutModel !== points && `${signed(points - withoutModel)} from the model`;
  return (
    <figure className="point-scale">
      <svg viewBox={`0 0 ${WIDTH} 52`} role="img" aria-label={`Points: ${signed(points)}`}>
        {BANDS.map(({ name, from, to, range, tone }, at) => (
          <g key={name} className={tone} transform={`translate(${centreOf((from + to) / 2)})`}>
            <rect
              x={((from - to - 1) * STEP) / 2 + 1}
              width={(to - from + 1) * STEP - 2}
              y={14}
              height={22}
              rx={3}
              className={SET_BY[basis] && BANDS[at].of === classification ? 'chosen' : undefined}
            />
            <text className="band" y={29}>
              {name}
            </text>
            <text y={49}>{range}</text>
          </g>
        ))}
        {modelPart && <line x1={centreOf(withoutModel)} x2={centreOf(points)} y1={6} y2={6} />}
        <path d={`M${centreOf(points)} 15l-7 -13h14z`} />
      </svg>
      {modelPart && <figcaption>{modelPart}</figcaption>}
      {SET_BY[basis] && <small>{SET_BY[basis]}</small>}
    </figure>
  );
}
