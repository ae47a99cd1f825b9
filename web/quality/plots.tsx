import type { ReactNode } from 'react';
import type { Summary } from '../../api/variants/schemas.js';
import { count, plural } from '../ui/format.js';

const [WIDTH, HEIGHT] = [560, 190];
const PLOT = { left: 60, right: WIDTH - 16, top: 10, bottom: HEIGHT - 36 };
const MOST_TICKS = 10;

interface HistogramProps {
  bins: Summary['depth'];
  axis: string;
  /** The last bin also holds all that is higher. */
  openEnded?: boolean;
}

export function Histogram({ bins, axis, openEnded }: HistogramProps): ReactNode {
  const tallest = Math.max(...bins.map((bin) => bin.count));
  if (tallest <= 0) return <p className="unknown">The file gives no values for this.</p>;
  const [first, last] = [bins[0], bins.at(-1)!];
  const x = (value: number): number =>
    PLOT.left + ((value - first.from) / (last.to - first.from)) * (PLOT.right - PLOT.left);
  const y = (calls: number): number => PLOT.bottom - (calls / tallest) * (PLOT.bottom - PLOT.top);
  const tickEvery = Math.ceil(bins.length / MOST_TICKS);
  const ticks = bins.filter((_, index) => index % tickEvery === 0).map(({ from }) => from);
  return (
    <svg className="plot" viewBox={`0 0 ${WIDTH} ${HEIGHT}`} role="img" aria-label={`Calls by ${axis}`}>
      {[...new Set([0, Math.round(tallest / 2), tallest])].map((calls) => (
        <g key={calls}>
          <line x1={PLOT.left} x2={PLOT.right} y1={y(calls)} y2={y(calls)} />
          <text x={PLOT.left - 6} y={y(calls) + 4} textAnchor="end">
            {count(calls)}
          </text>
        </g>
      ))}
      {bins.map((bin) => (
        <rect
          key={bin.from}
          x={x(bin.from) + 0.5}
          width={x(bin.to) - x(bin.from) - 1}
          y={y(bin.count)}
          height={PLOT.bottom - y(bin.count)}
        >
          <title>{`${bin.from} ${openEnded && bin === last ? 'and more' : `to ${bin.to}`}: ${plural(bin.count, 'call')}`}</title>
        </rect>
      ))}
      {(openEnded ? ticks : [...ticks, last.to]).map((value) => (
        <text key={value} x={x(value)} y={PLOT.bottom + 14} textAnchor="middle">
          {value}
        </text>
      ))}
      <text x={(PLOT.left + PLOT.right) / 2} y={HEIGHT - 4} textAnchor="middle">
        Calls by {axis}
        {openEnded && `; the last bar is ${last.from} and more`}
      </text>
    </svg>
  );
}

export function Bar({ share }: { share: number }): ReactNode {
  return (
    <svg className="bar" aria-hidden>
      <rect width={`${100 * share}%`} height="100%" rx={2} />
    </svg>
  );
}

export function BarChart({
  counts,
  labelOf,
}: {
  counts: Summary['types'];
  labelOf: (value: string) => string;
}): ReactNode {
  if (counts.length === 0) return <p className="unknown">The job has no values for this.</p>;
  const longest = Math.max(...counts.map((entry) => entry.count));
  return (
    <ul className="bar-chart">
      {counts.map((entry) => (
        <li key={entry.value}>
          <span>{labelOf(entry.value)}</span>
          <Bar share={entry.count / longest} />
          <span className="number">{count(entry.count)}</span>
        </li>
      ))}
    </ul>
  );
}
