import { Problem } from '../../common/problem.js';
import {
  type Biomarker,
  type LaboratoryKnowledge,
  readBiomarkers,
} from '../../genomics/classification/amp/biomarkers.js';
import { DIAGNOSTIC_MARKERS, MARKERS_VERSION } from '../../genomics/classification/amp/diagnostic-markers.js';
import type { Caller } from '../../storage/accounts/key-store.js';
import { BiomarkerStore } from '../../storage/tumour/biomarker-store.js';
import type { Lab } from '../lab.js';
import { requireReviewer } from '../roles.js';

type Stores = Pick<Lab, 'database'>;

export async function laboratoryKnowledge(
  { database }: Stores,
  accountId: string,
): Promise<LaboratoryKnowledge> {
  const { biomarkers, markers_version } = await new BiomarkerStore(database).read(accountId);
  return { biomarkers, markersApproved: markers_version === MARKERS_VERSION };
}

export interface BiomarkerTables {
  biomarkers: Biomarker[];
  biomarkers_by: string | null;
  diagnostic_markers: {
    version: string;
    approved_by: string | null;
    approved_at: string | null;
    markers: Biomarker[];
  };
}

/** The laboratory's own table beside the one that comes with Varloom. */
export async function biomarkerTables({ database }: Stores, accountId: string): Promise<BiomarkerTables> {
  const { biomarkers, biomarkers_by, markers_version, markers_by, markers_at } = await new BiomarkerStore(
    database,
  ).read(accountId);
  const isApproved = markers_version === MARKERS_VERSION;
  return {
    biomarkers,
    biomarkers_by,
    diagnostic_markers: {
      version: MARKERS_VERSION,
      approved_by: isApproved ? markers_by : null,
      approved_at: isApproved ? markers_at!.toISOString() : null,
      markers: DIAGNOSTIC_MARKERS,
    },
  };
}

export function replaceBiomarkers({ database }: Stores, caller: Caller, table: string): Promise<void> {
  const reviewer = requireReviewer(caller, 'Changing the table of biomarkers');
  return new BiomarkerStore(database).replace(caller.account.id, readBiomarkers(table), reviewer);
}

export function approveMarkers({ database }: Stores, caller: Caller, version: string | null): Promise<void> {
  const reviewer = requireReviewer(caller, 'Approving the diagnostic markers');
  if (version !== null && version !== MARKERS_VERSION)
    throw new Problem(
      'conflict',
      `The diagnostic markers are now at version ${MARKERS_VERSION}. Read them again, and approve that version.`,
    );
  return new BiomarkerStore(database).approveMarkers(caller.account.id, version, reviewer);
}
