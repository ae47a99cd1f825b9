import { type Download, whole } from '../../providers/download.js';

/** ClinGen publishes the panels' specifications as prose. This is the HUVar project's transcription of them into tables. */
const TABLES =
  'https://raw.githubusercontent.com/hnakahara/HUVar/794f9b43fc8a0986744fb8ff9ff3232c6c77b58a/resources/shared';

export const download: Download = {
  licence: 'Apache-2.0',
  sources: () => whole(`${TABLES}/disease_prevalence.tsv`, `${TABLES}/pm1_hotspots.tsv`),
};
