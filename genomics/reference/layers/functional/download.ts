import { type Download, whole } from '../../providers/download.js';

const SCORE_SETS = 'https://api.mavedb.org/api/v1/score-sets';

/** Assays of disease genes that have been calibrated for clinical use. */
const URNS = [
  '00000097-0-2', // BRCA1, Findlay 2018
  '00001222-b-2', // BRCA1, Adamovich 2022
  '00001224-a-1', // BRCA2, Hu 2024
  '00001242-a-1', // BRCA2, Sahu 2025
  '00000050-a-1', // MSH2, Jia 2021
  '00000013-a-1', // PTEN, Matreyek 2018
  '00000054-a-1', // PTEN, Mighell 2018
  '00000673-0-1', // RAD51C, Olvera-León 2024
  '00001234-0-1', // TP53, Kato 2003
  '00001236-0-1', // TP53, Fayer 2021
  '00000675-a-1', // VHL, Buckley 2024
].map((number) => `urn:mavedb:${number}`);

export const download: Download = {
  licence: "Each score set's own; only those under CC0, CC BY or CC BY-SA are kept",
  sources: () =>
    URNS.flatMap((urn) => whole(`${SCORE_SETS}/${urn}`, `${SCORE_SETS}/${urn}/scores`)).map((source) => ({
      ...source,
      separable: true,
    })),
};
