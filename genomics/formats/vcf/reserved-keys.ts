import type { FieldDefinition } from './header.js';

export type FieldKind = 'INFO' | 'FORMAT';

/** The keys to which the specification gives a meaning, as `key:Number:Type`. */
const RESERVED: Record<FieldKind, string> = {
  INFO: `AA:1:String AC:A:Integer AD:R:Integer ADF:R:Integer ADR:R:Integer AF:A:Float AN:1:Integer BQ:1:Float
    CIGAR:A:String DB:0:Flag DP:1:Integer END:1:Integer H2:0:Flag H3:0:Flag MQ:1:Float MQ0:1:Integer
    NS:1:Integer SOMATIC:0:Flag VALIDATED:0:Flag 1000G:0:Flag`,
  FORMAT: `AD:R:Integer ADF:R:Integer ADR:R:Integer DP:1:Integer EC:A:Integer FT:1:String GL:G:Float GP:G:Float
    GQ:1:Integer GT:1:String HQ:2:Integer MQ:1:Integer PL:G:Integer PQ:1:Integer PS:1:Integer GLE:G:String`,
};

function definitionsOf(kind: FieldKind): Map<string, FieldDefinition> {
  const entries = RESERVED[kind].split(/\s+/).map((entry) => entry.split(':'));
  return new Map(entries.map(([id, number, type]) => [id, { id, number, type, description: '' }]));
}

export const RESERVED_KEYS = { INFO: definitionsOf('INFO'), FORMAT: definitionsOf('FORMAT') };

export const VALID_KEY = /^([A-Za-z_][0-9A-Za-z_.]*|1000G)$/;
export const VALID_CONTIG_NAME = /^[0-9A-Za-z!#$%&+./:;?@^_|~-][0-9A-Za-z!#$%&*+./:;=?@^_|~-]*$/;
