import { z } from 'zod';
import { invalidField } from '../common/problem.js';
import type { FamilyMember, Sex } from '../genomics/inheritance/pedigree.js';
import type { CaseDetails } from '../storage/cases/case.js';
import { type GivenPerson, peopleOfFamily } from './people.js';

/** Protobuf's JSON may give an enum by its number. */
function enumOf<const Name extends string>(names: readonly Name[]): z.ZodType<Name | null | undefined> {
  const byName = (value: unknown): unknown =>
    typeof value === 'number' ? names[value] : typeof value === 'string' ? value.toUpperCase() : value;
  return z.preprocess(byName, z.enum(names).nullish());
}

const name = z.string().trim().min(1).max(255);
const sex = enumOf(['UNKNOWN_SEX', 'FEMALE', 'MALE', 'OTHER_SEX']);
const term = z.object({ id: name, label: z.string().max(500).nullish() });
const files = z
  .array(z.object({ individualToFileIdentifiers: z.record(name, name).default({}) }))
  .default([]);

const Phenopacket = z.object({
  id: name.optional(),
  subject: z.object({ id: name, sex }).optional(),
  phenotypicFeatures: z.array(z.object({ type: term, excluded: z.boolean().default(false) })).default([]),
  diseases: z.array(z.object({ term, excluded: z.boolean().default(false) })).default([]),
  files,
});

const PedigreePerson = z.object({
  individualId: name,
  paternalId: z.string().nullish(),
  maternalId: z.string().nullish(),
  sex,
  affectedStatus: enumOf(['MISSING', 'UNAFFECTED', 'AFFECTED']),
});

const PhenopacketOrFamily = Phenopacket.extend({
  proband: Phenopacket.optional(),
  relatives: z.array(Phenopacket).default([]),
  pedigree: z.object({ persons: z.array(PedigreePerson).default([]) }).optional(),
  members: z.never({ error: 'this is a Cohort. Send one of its members.' }).optional(),
});

type Packet = z.output<typeof Phenopacket>;

/** Protobuf's JSON may also spell its fields as `phenotypic_features`. Keys that are people's ids are left alone. */
function inCamelCase(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(inCamelCase);
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, member]) => {
      const field = key.replace(/_(\w)/g, (_, letter: string) => letter.toUpperCase());
      return [field, field === 'individualToFileIdentifiers' ? member : inCamelCase(member)];
    }),
  );
}

function sexOf(given: z.output<typeof sex>): Sex | null {
  return given === 'FEMALE' ? 'female' : given === 'MALE' ? 'male' : null;
}

function memberOf(person: z.output<typeof PedigreePerson>): FamilyMember {
  const parent = (id?: string | null): string | null => (id && id !== '0' ? id : null);
  const status = person.affectedStatus ?? 'MISSING';
  return {
    sample: person.individualId,
    father: parent(person.paternalId),
    mother: parent(person.maternalId),
    sex: sexOf(person.sex),
    affected: status === 'MISSING' ? null : status === 'AFFECTED',
  };
}

function idOf({ subject, id }: Packet): string {
  const found = subject?.id ?? id;
  if (found !== undefined) return found;
  throw invalidField(
    'phenopacket',
    'has no subject and no id. Send a GA4GH Phenopacket or Family, version 2.',
  );
}

function featuresOf({ phenotypicFeatures }: Packet): Pick<GivenPerson, 'phenotype_terms' | 'excluded_terms'> {
  const ids = (excluded: boolean): string[] => [
    ...new Set(phenotypicFeatures.filter((one) => one.excluded === excluded).map(({ type }) => type.id)),
  ];
  // A feature may be absent at one age and present at another.
  const observed = ids(false);
  return { phenotype_terms: observed, excluded_terms: ids(true).filter((id) => !observed.includes(id)) };
}

/** The people and the question of a GA4GH Phenopacket or Family. Its interpretations are not taken as verdicts. */
export function detailsOfPhenopacket(given: unknown): Pick<CaseDetails, 'name' | 'people' | 'indication'> {
  const parsed = PhenopacketOrFamily.safeParse(inCamelCase(given));
  if (!parsed.success) {
    const [{ path, message }] = parsed.error.issues;
    throw invalidField(['phenopacket', ...path].join('.'), message);
  }
  const message = parsed.data;
  if (message.pedigree && !message.proband) throw invalidField('phenopacket.proband', 'a Family needs one.');
  const proband = message.proband ?? message;
  const packets = [proband, ...message.relatives];
  const members = message.pedigree?.persons.map(memberOf) ?? [];
  for (const packet of packets) {
    let member = members.find(({ sample }) => sample === idOf(packet));
    if (!member)
      members.push((member = memberOf({ individualId: idOf(packet) } as z.output<typeof PedigreePerson>)));
    member.sex ??= sexOf(packet.subject?.sex);
    if (packet === proband) member.affected ??= true;
  }
  const aliases = [message, ...packets].flatMap((one) =>
    one.files.flatMap((file) => Object.entries(file.individualToFileIdentifiers)),
  );
  const known = members.map(({ sample: id }): GivenPerson => {
    const packet = packets.find((one) => idOf(one) === id);
    const sample_names = [
      ...new Set(aliases.filter(([person]) => person === id).map(([, sample]) => sample)),
    ];
    return { id, sample_names, ...(packet && featuresOf(packet)) };
  });
  const diseases = proband.diseases.filter(({ excluded }) => !excluded);
  return {
    name: message.id ?? idOf(proband),
    people: peopleOfFamily(members, idOf(proband), known),
    indication: diseases.map(({ term }) => term.label || term.id).join('; ') || null,
  };
}
