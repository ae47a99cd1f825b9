export interface Gene {
  /** `HGNC:1100` */
  hgncId: string | null;
  symbol: string;
  name: string | null;
  previousSymbols: string[];
  aliases: string[];
  entrezId: string | null;
  ensemblId: string | null;
}

export interface GenesReader {
  /** By approved symbol in any case, HGNC id, Ensembl gene id or NCBI gene number. */
  get(name: string): Gene | null;
  /** The gene that `get` finds, else all that once had this symbol, else all that have it as an alias. */
  search(name: string): Gene[];
}
