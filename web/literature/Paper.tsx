import type { ReactNode } from 'react';
import type { PaperView } from '../../api/literature/schemas.js';
import { useAction } from '../app/requests.js';
import { useSession } from '../app/session.js';
import { Badge } from '../ui/badges.js';
import { plural } from '../ui/format.js';
import { ErrorNotice, Warnings } from '../ui/notices.js';

type Observation = PaperView['observations'][number];

const KIND_NAMES: Record<Observation['kind'], string> = {
  proband: 'Unrelated patients',
  de_novo_confirmed: 'De novo, parents confirmed',
  de_novo_assumed: 'De novo, parents assumed',
  segregation: 'Affected relatives with it',
  non_segregation: 'Affected relatives without it',
  in_trans: 'In trans with another variant',
  phase_unknown: 'With another variant, phase unknown',
  homozygous: 'Homozygous patients',
  assay_damaging: 'Assay: damaging',
  assay_normal: 'Assay: normal',
};

function Marked({ text, marks }: { text: string; marks: string[] }): ReactNode {
  const pattern = marks.map((mark) => mark.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')).join('|');
  return text
    .split(new RegExp(`(${pattern})`))
    .map((part, at) => (at % 2 === 1 ? <mark key={at}>{part}</mark> : part));
}

function ObservationLine({ path, observation }: { path: string; observation: Observation }): ReactNode {
  const { connection, account } = useSession();
  const { run, busy, error } = useAction();
  const { observation_id, kind, count, family, other_allele, reported_before, decision, decided_by, quote } =
    observation;
  const choice = (value: Observation['decision'], label: string): ReactNode => (
    <button
      className="toggle"
      aria-pressed={decision === value}
      disabled={busy || !account.reviewer}
      onClick={() =>
        run(() => connection.json('PUT', `${path}/observations/${observation_id}`, { decision: value }))
      }
    >
      {label}
    </button>
  );
  const notes = [
    family,
    other_allele && `other variant ${other_allele.replace('_', ' ')}`,
    reported_before && 'published before, so not counted',
    decided_by && `${decision} by ${decided_by}`,
  ];
  return (
    <li className="row">
      <Badge tone="model" title={quote}>
        {KIND_NAMES[kind]}
        {!kind.startsWith('assay') && `: ${count}`}
      </Badge>
      <span className="muted grow">{notes.filter(Boolean).join('; ')}</span>
      {choice('accepted', 'Accept')}
      {choice('struck', 'Strike')}
      <ErrorNotice error={error} />
    </li>
  );
}

export function Paper({ path: papersPath, paper }: { path: string; paper: PaperView }): ReactNode {
  const { connection } = useSession();
  const { run, error } = useAction();
  const { paper_id, title, pmid, status, passages, observations, dropped, warnings } = paper;
  const path = `${papersPath}/${paper_id}`;
  const state = {
    queued: 'waiting',
    reading: 'being read',
    failed: 'not read',
    read: `${plural(passages.length, 'passage')}, ${plural(observations.length, 'observation')}`,
  };
  return (
    <details open={observations.length > 0 || status === 'failed'}>
      <summary className="breakable">
        {title} <span className="muted">({state[status]})</span>
      </summary>
      <div className="stack">
        <Warnings warnings={warnings} />
        {passages.map(({ page, text, names }, at) => {
          const own = observations.filter(({ passage }) => passage === at);
          return (
            <div key={at} className="stack tight">
              <blockquote className="passage">
                <span className="muted">Page {page}. </span>
                <Marked text={text} marks={own.length > 0 ? own.map(({ quote }) => quote) : names} />
              </blockquote>
              <ul className="stack tight">
                {own.map((one) => (
                  <ObservationLine key={one.observation_id} path={path} observation={one} />
                ))}
              </ul>
            </div>
          );
        })}
        <div className="row">
          {dropped.length > 0 && (
            <span className="muted">{plural(dropped.length, 'claim')} of the model failed the checks.</span>
          )}
          {pmid && (
            <a href={`https://europepmc.org/article/MED/${pmid}`} target="_blank" rel="noreferrer">
              PMID {pmid}
            </a>
          )}
          <button className="link push" onClick={() => run(() => connection.json('DELETE', path))}>
            Remove the paper
          </button>
        </div>
        <ErrorNotice error={error} />
      </div>
    </details>
  );
}
