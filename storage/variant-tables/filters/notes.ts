import { choiceParameter, flagParameter, listParameter } from '../../../common/parameters.js';
import { ALLELE_IDENTITY } from '../identity.js';
import { allOf } from '../statement.js';
import { defineFilter } from './filter.js';

export const TAGS = ['candidate', 'to_confirm', 'confirmed', 'artefact', 'excluded'] as const;

export type Tag = (typeof TAGS)[number];

/** By what analysts have said of a case's variants. The API looks that up and gives it as `notes`. */
export const notesFilter = defineFilter({
  parameters: {
    tag: listParameter(choiceParameter(TAGS)).meta({ title: 'With tag', description: 'Only in a case.' }),
    without_tag: listParameter(choiceParameter(TAGS)).meta({
      title: 'Without tag',
      description: 'Only in a case. Leaves out the variants that have any of these.',
    }),
    has_note: flagParameter.meta({ title: 'Has a note', description: 'Only in a case.' }),
  },
  condition(statement, { tag, without_tag, has_note, notes = [] }) {
    const marked = (tags: readonly (string | null)[]): string => {
      const alleles = notes.filter((note) => tags.includes(note.tag)).map(({ allele }) => allele);
      return `coalesce(${statement.among(ALLELE_IDENTITY, alleles)}, false)`;
    };
    return allOf([
      tag && marked(tag),
      without_tag && `NOT ${marked(without_tag)}`,
      has_note !== undefined && `${marked([null])} = ${has_note}`,
    ]);
  },
});
