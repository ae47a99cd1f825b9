import { wordsOf } from '../../phenotype/words.js';

/** Clinical shorthand, and the study codes of TCGA that reports often carry. */
const ABBREVIATIONS = new Map(
  Object.entries({
    alcl: 'anaplastic large cell lymphoma',
    all: 'acute lymphoblastic leukemia',
    aml: 'acute myeloid leukemia',
    apl: 'acute promyelocytic leukemia',
    blca: 'bladder urothelial carcinoma',
    cca: 'cholangiocarcinoma',
    ccrcc: 'clear cell renal cell carcinoma',
    chol: 'cholangiocarcinoma',
    cll: 'chronic lymphocytic leukemia',
    cml: 'chronic myeloid leukemia',
    cmml: 'chronic myelomonocytic leukemia',
    coad: 'colon adenocarcinoma',
    coadread: 'colorectal adenocarcinoma',
    crc: 'colorectal cancer',
    crpc: 'castration-resistant prostate cancer',
    dlbcl: 'diffuse large B-cell lymphoma',
    et: 'essential thrombocythemia',
    gbm: 'glioblastoma',
    gej: 'gastroesophageal junction',
    gist: 'gastrointestinal stromal tumor',
    hcc: 'hepatocellular carcinoma',
    hgsoc: 'high grade serous ovarian cancer',
    hnscc: 'head and neck squamous cell carcinoma',
    jmml: 'juvenile myelomonocytic leukemia',
    laml: 'acute myeloid leukemia',
    lch: 'Langerhans cell histiocytosis',
    lgg: 'low grade glioma',
    luad: 'lung adenocarcinoma',
    lusc: 'lung squamous cell carcinoma',
    mbc: 'breast cancer',
    mds: 'myelodysplastic syndrome',
    mpn: 'myeloproliferative neoplasm',
    mtc: 'medullary thyroid carcinoma',
    nsclc: 'non-small cell lung cancer',
    paad: 'pancreatic adenocarcinoma',
    pdac: 'pancreatic ductal adenocarcinoma',
    pmf: 'primary myelofibrosis',
    prad: 'prostate adenocarcinoma',
    ptc: 'papillary thyroid carcinoma',
    pv: 'polycythemia vera',
    rcc: 'renal cell carcinoma',
    read: 'rectal adenocarcinoma',
    sclc: 'small cell lung cancer',
    skcm: 'cutaneous melanoma',
    stad: 'stomach adenocarcinoma',
    tnbc: 'triple-negative breast cancer',
    ucec: 'endometrial carcinoma',
    uvm: 'uveal melanoma',
  }),
);
/** These are abbreviations only in capitals. */
const ORDINARY_WORDS = ['all', 'et', 'read'];

/** The "m" of mCRC and the "a" of aNSCLC say only that the disease is metastatic or advanced. */
function spelledOut(word: string): string {
  const lower = word.toLowerCase();
  if (ORDINARY_WORDS.includes(lower) && word !== word.toUpperCase()) return word;
  const unstaged = /^[ma](crc|crpc|nsclc|rcc|tnbc|pdac)$/.exec(lower)?.[1];
  return ABBREVIATIONS.get(unstaged ?? lower) ?? word;
}

/** Each group's words mean the same as its first. */
const SYNONYMS = [
  'lung pulmonary',
  'stomach gastric',
  'ovary ovarian',
  'pancreas pancreatic',
  'kidney renal',
  'skin cutaneous',
  'colon colonic',
  'rectum rectal',
  'esophagus esophageal',
  'cervix cervical',
  'endometrium endometrial',
  'prostate prostatic',
  'myeloid myelogenous myelocytic',
  'urothelial transitional',
  'childhood pediatric',
  'uveal choroidal',
  'gastroesophageal esophagogastric',
  'anus anal',
].map(wordsOf);
const CANONICAL = new Map(SYNONYMS.flatMap((group) => group.map((word) => [word, group[0]])));

/** Words that tell no two tumours apart. */
const GENERAL_WORDS = new Set(
  wordsOf(
    'cancer carcinoma tumor neoplasm malignant malignancy cell gland urinary epithelial multiforme and metastatic advanced recurrent nos any',
  ),
);

/** A tumour with all the words on the left is also what the right says. */
const IMPLICATIONS = [
  ['lung adenocarcinoma', 'nonsmall'],
  ['lung squamous', 'nonsmall'],
  ['lung adenosquamous', 'nonsmall'],
  ['lung large', 'nonsmall'],
  ['colon', 'colorectal'],
  ['rectum', 'colorectal'],
  ['sigmoid', 'colon colorectal'],
  ['cecum', 'colon colorectal'],
  ['cecal', 'colon colorectal'],
  ['rectosigmoid', 'colorectal'],
  ['large bowel', 'colorectal'],
  ['large intestine', 'colorectal'],
  ['gastroesophageal adenocarcinoma', 'stomach'],
  ['polycythemia vera', 'myeloproliferative'],
  ['essential thrombocythemia', 'myeloproliferative'],
  ['myelofibrosis', 'myeloproliferative'],
  ['waldenstrom', 'lymphoplasmacytic lymphoma'],
  ['glioblastoma', 'glioma brain'],
  ['astrocytoma', 'glioma'],
  ['oligodendroglioma', 'glioma'],
  ['cholangiocarcinoma', 'biliary tract'],
  ['triplenegative', 'her2negative'],
  ['lymphoblastic leukemia', 'acute'],
  ['acute lymphocytic', 'lymphoblastic'],
  ['acute lymphoblastic', 'lymphocytic'],
].map((pair) => pair.map(wordsOf));

/** What the bare "cancer" of an organ means, where nine in ten are of one kind. */
const USUAL_TYPES = new Map(
  Object.entries({
    bowel: 'colorectal adenocarcinoma',
    colon: 'adenocarcinoma',
    colorectal: 'adenocarcinoma',
    gastroesophageal: 'stomach adenocarcinoma',
    pancreas: 'ductal adenocarcinoma',
    prostate: 'adenocarcinoma',
    rectum: 'adenocarcinoma',
    stomach: 'adenocarcinoma',
  }).map(([organ, type]) => [wordsOf(organ)[0], wordsOf(type)]),
);

/** Melanomas that differ from the skin's in their drivers and treatment. Unqualified, "melanoma" means the skin's. */
const OTHER_MELANOMAS = wordsOf(
  'uveal ocular iris ciliary conjunctival mucosal anus anorectal vulvar vaginal',
);

/** Unqualified, "astrocytoma" means the diffuse kind. */
const CIRCUMSCRIBED_ASTROCYTOMAS = wordsOf('pilocytic pilomyxoid subependymal');

/** Growths that are not, or not yet, the cancer under which a classification files them. */
const NOT_INVASIVE = /^(situ|benign|nevus|nevi|adenoma|polyp|dysplasia|hyperplasia)$/;

/** Tumours that grow in an organ without being what "cancer" of that organ means. */
const OWN_LINEAGE = /^(melanoma|lymphoma|mesothelioma|neuro?end\w*|carcinoid|stromal|\w*sarcoma)$/;

const HAEMATOLOGICAL =
  /leukemia|lymphoma|myel(oma|oid|odysplastic|oproliferative|ofibrosis)|polycythemia|thrombocythemia|mastocytosis|hematologic|lymphoid|waldenstrom|macroglobulinemia|sezary/;

/** Where it has spread says nothing of what it is. */
const SPREAD = /\b(metasta\w+ (to|in)|with( \S+){0,3} metasta\w+)\b.*/i;

const SECONDARY_SITE =
  /\b(lung|pulmonary|liver|hepatic|brain|bone|skin|cutaneous|ovarian|adrenal|peritoneal) (metastas[ei]s|mets)\b/gi;
/** What follows, to the end of the sentence, is denied, past or somebody else's. */
const OTHER_TUMOURS_FOLLOW =
  /\b(no|not(?! (a )?small)|without|negative for|denies|rule out|(family )?history of|family history|f?hx|prior|previous)\b[^;.]*/gi;
const OTHER_TUMOUR_CLAUSE =
  /\b(mother|father|parent|sister|brother|sibling|son|daughter|aunt|uncle|cousin|grand(mother|father|parent)|ruled out|excluded)s?\b/i;

/** A description without the tumours that it denies, or gives to a relative or to the past. */
export function presentTumour(description: string): string {
  return description
    .replace(SECONDARY_SITE, '')
    .replace(OTHER_TUMOURS_FOLLOW, '')
    .split(/[,;.()]/)
    .filter((clause) => !OTHER_TUMOUR_CLAUSE.test(clause))
    .join(' ');
}

/** The words that tell a tumour type from others. A negation or a status is joined to its word. */
export function tumourWords(name: string): Set<string> {
  const spelled = name
    .replace(SPREAD, '')
    .replace(/\bHER-?2 ?\+/gi, 'HER2 positive ')
    .replace(/[a-z]+/gi, spelledOut);
  const joined = wordsOf(spelled)
    .filter((word) => word !== 'receptor')
    .map((word) => CANONICAL.get(word) ?? word)
    .join(' ')
    .replace(/\b(?:non|not|no) (?:a )?/g, 'non')
    .replace(/ (?=(positive|negative)\b)/g, '');
  return new Set(joined.split(' ').filter((word) => word !== '' && !GENERAL_WORDS.has(word)));
}

/** The tumour's words, with those of the broader types that they imply. */
export function impliedWords(name: string): Set<string> {
  const words = tumourWords(name);
  const named = [...words].filter((word) => word !== 'junction');
  for (const word of (named.length === 1 && USUAL_TYPES.get(named[0])) || []) words.add(word);
  for (const [given, implied] of IMPLICATIONS) {
    if (given.every((word) => words.has(word))) for (const word of implied) words.add(word);
  }
  if (words.has('melanoma') && !OTHER_MELANOMAS.some((word) => words.has(word))) words.add('skin');
  return words;
}

/** Whether evidence in a broader disease holds for this tumour, which a hierarchy or its name places under it. */
export function mayInherit(tumour: ReadonlySet<string>, disease: ReadonlySet<string>): boolean {
  const onlyTumourIs = (test: (word: string) => boolean) =>
    [...tumour].some(test) && ![...disease].some(test);
  if (onlyTumourIs((word) => NOT_INVASIVE.test(word) || word === 'promyelocytic')) return false;
  if (disease.has('astrocytoma') && onlyTumourIs((word) => CIRCUMSCRIBED_ASTROCYTOMAS.includes(word)))
    return false;
  if (disease.has('melanoma') && onlyTumourIs((word) => OTHER_MELANOMAS.includes(word))) return false;
  return isHaematological(disease) || !onlyTumourIs((word) => OWN_LINEAGE.test(word));
}

export function isKindOf(tumour: ReadonlySet<string>, disease: ReadonlySet<string>): boolean {
  return disease.size > 0 && [...disease].every((word) => tumour.has(word)) && mayInherit(tumour, disease);
}

/**
 * A disease that is named after an alteration, without that part of its name. A breast cancer with this very ERBB2
 * amplification is HER2-positive, and AML with this very fusion is "AML with BCR::ABL1".
 */
export function withoutOwnMarker(disease: string, { genes, isAmplified }: OwnMarker): string {
  if (isAmplified && genes.includes('ERBB2')) return disease.replace(/^Her2-receptor Positive /i, '');
  const [, broader, marker] = /^(.+?)(?:,| with) (.+)$/i.exec(disease) ?? [];
  const named = marker?.toUpperCase().split(/[^A-Z0-9]+/) ?? [];
  return genes.some((gene) => named.includes(gene)) && !/negative|like|wild/i.test(marker)
    ? broader
    : disease;
}

export interface OwnMarker {
  genes: string[];
  isAmplified: boolean;
}

export function isHaematological(words: ReadonlySet<string>): boolean {
  return [...words].some((word) => HAEMATOLOGICAL.test(word));
}
