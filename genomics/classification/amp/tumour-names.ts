import { wordsOf } from '../../phenotype/words.js';

const ABBREVIATIONS = new Map(
  Object.entries({
    aml: 'acute myeloid leukemia',
    all: 'acute lymphoblastic leukemia',
    cll: 'chronic lymphocytic leukemia',
    cml: 'chronic myeloid leukemia',
    crc: 'colorectal cancer',
    crpc: 'castration-resistant prostate cancer',
    mcrpc: 'castration-resistant prostate cancer',
    dlbcl: 'diffuse large B-cell lymphoma',
    gbm: 'glioblastoma',
    gist: 'gastrointestinal stromal tumor',
    hcc: 'hepatocellular carcinoma',
    hnscc: 'head and neck squamous cell carcinoma',
    luad: 'lung adenocarcinoma',
    lusc: 'lung squamous cell carcinoma',
    mds: 'myelodysplastic syndrome',
    mpn: 'myeloproliferative neoplasm',
    nsclc: 'non-small cell lung cancer',
    pdac: 'pancreatic ductal adenocarcinoma',
    rcc: 'renal cell carcinoma',
    sclc: 'small cell lung cancer',
    tnbc: 'triple-negative breast cancer',
  }),
);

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
].map(wordsOf);
const CANONICAL = new Map(SYNONYMS.flatMap((group) => group.map((word) => [word, group[0]])));

/** Words that tell no two tumours apart. */
const GENERAL_WORDS = new Set(
  wordsOf(
    'cancer carcinoma tumor neoplasm malignant malignancy cell gland urinary epithelial multiforme and metastatic advanced recurrent',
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
  ['glioblastoma', 'glioma brain'],
  ['astrocytoma', 'glioma'],
  ['oligodendroglioma', 'glioma'],
  ['cholangiocarcinoma', 'biliary tract'],
  ['triplenegative', 'her2negative'],
  ['acute lymphocytic', 'lymphoblastic'],
  ['acute lymphoblastic', 'lymphocytic'],
].map((pair) => pair.map(wordsOf));

/** Melanomas that differ from the skin's in their drivers and treatment. Unqualified, "melanoma" means the skin's. */
const OTHER_MELANOMAS = wordsOf('uveal ocular choroidal conjunctival mucosal anus anal vulvar');

/** Tumours that grow in an organ without being what "cancer" of that organ means. */
const OWN_LINEAGE = /^(melanoma|lymphoma|mesothelioma|neuro?endocrine|carcinoid|stromal|\w*sarcoma)$/;

const HAEMATOLOGICAL =
  /leukemia|lymphoma|myel(oma|oid|odysplastic|oproliferative|ofibrosis)|polycythemia|thrombocythemia|mastocytosis|hematologic/;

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
  const spelled = name.replace(SPREAD, '').replace(/[a-z]+/gi, (word) => {
    const isOrdinaryWord = word.toLowerCase() === 'all' && word !== 'ALL';
    return (!isOrdinaryWord && ABBREVIATIONS.get(word.toLowerCase())) || word;
  });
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
  for (const [given, implied] of IMPLICATIONS) {
    if (given.every((word) => words.has(word))) for (const word of implied) words.add(word);
  }
  if (words.has('melanoma') && !OTHER_MELANOMAS.some((word) => words.has(word))) words.add('skin');
  return words;
}

export function isKindOf(tumour: ReadonlySet<string>, disease: ReadonlySet<string>): boolean {
  const hasOwnLineage = (words: ReadonlySet<string>) => [...words].some((word) => OWN_LINEAGE.test(word));
  if (disease.size === 0 || ![...disease].every((word) => tumour.has(word))) return false;
  return hasOwnLineage(disease) || !hasOwnLineage(tumour);
}

export function isHaematological(words: ReadonlySet<string>): boolean {
  return [...words].some((word) => HAEMATOLOGICAL.test(word));
}
