import { STATUS_CODES } from 'node:http';
import { z } from 'zod';
import { PACKAGE } from '../../common/package.js';
import { ProblemSchema } from './problems.js';
import { type ReplyShape, type Route, takesIdempotencyKey } from './route.js';

type JsonSchema = z.core.JSONSchema.JSONSchema;

const IDEMPOTENCY_KEY = {
  name: 'Idempotency-Key',
  in: 'header',
  description: 'Repeating the request with the same key within 24 hours gives the first answer again.',
  schema: { type: 'string', maxLength: 255 },
};

/** Turns zod schemas into JSON Schema, and gathers those with an id as the document's components. */
class Schemas {
  readonly components: Record<string, JsonSchema> = {};

  of(schema: z.ZodType, io: 'input' | 'output'): JsonSchema {
    // As a member of a wrapper, a schema that has an id becomes a reference.
    const converted = z.toJSONSchema(z.object({ schema }), { io, unrepresentable: 'any' });
    const { properties, $defs = {} } = JSON.parse(
      JSON.stringify(converted).replaceAll('"#/$defs/', '"#/components/schemas/'),
    );
    Object.assign(this.components, $defs);
    return properties.schema;
  }

  resolved(schema: z.ZodType): JsonSchema {
    const converted = this.of(schema, 'input');
    return converted.$ref ? this.components[converted.$ref.split('/').at(-1)!] : converted;
  }

  parameters(schema: z.ZodType | undefined, place: 'path' | 'query'): object[] {
    const { properties = {}, required = [] } = schema ? this.resolved(schema) : ({} as JsonSchema);
    return Object.entries(properties as Record<string, JsonSchema>).map(
      ([name, { description, ...member }]) => ({
        name,
        in: place,
        required: required.includes(name),
        description,
        schema: member,
      }),
    );
  }

  requestBody({ body, uploads }: Route): object | undefined {
    if (!body) return undefined;
    if (!uploads)
      return { required: true, content: { 'application/json': { schema: this.of(body, 'input') } } };
    const form = this.resolved(body);
    const files = Object.entries(uploads.fields).flatMap(([name, description]) => {
      const names = name.includes('_N_')
        ? [1, 2, 3].map((number) => name.replace('_N_', `_${number}_`))
        : [name];
      return names.map((field) => [field, { type: 'string', format: 'binary', description }]);
    });
    const schema = {
      type: 'object',
      required: form.required,
      properties: { ...Object.fromEntries(files), ...form.properties },
    };
    return { required: true, content: { 'multipart/form-data': { schema } } };
  }

  response(status: string, shape: ReplyShape): object {
    const description = STATUS_CODES[status];
    if (shape === null) return { description };
    if (typeof shape === 'string') return { description, content: { [shape]: {} } };
    return { description, content: { 'application/json': { schema: this.of(shape, 'output') } } };
  }
}

export function openApiDocument(routes: Route[]): object {
  const schemas = new Schemas();
  const problem = {
    description: 'A problem document (RFC 9457).',
    content: { 'application/problem+json': { schema: schemas.of(ProblemSchema, 'output') } },
  };
  const paths: Record<string, Record<string, object>> = {};
  for (const route of routes) {
    const replies = Object.entries(route.replies).map(([status, shape]) => [
      status,
      schemas.response(status, shape),
    ]);
    (paths[route.path.replace(/:(\w+)/g, '{$1}')] ??= {})[route.method] = {
      operationId: route.method + route.path.replace(/\W+/g, '_'),
      tags: [route.tag],
      summary: route.summary,
      description: route.description,
      security: route.open ? [] : undefined,
      parameters: [
        ...schemas.parameters(route.params, 'path'),
        ...schemas.parameters(route.query, 'query'),
        ...(takesIdempotencyKey(route) ? [IDEMPOTENCY_KEY] : []),
      ],
      requestBody: schemas.requestBody(route),
      responses: { ...Object.fromEntries(replies), default: problem },
    };
  }
  return {
    openapi: '3.1.0',
    info: { title: 'Varloom', version: PACKAGE.version, description: PACKAGE.description },
    security: [{ apiKey: [] }],
    paths,
    components: {
      schemas: schemas.components,
      securitySchemes: { apiKey: { type: 'http', scheme: 'bearer' } },
    },
  };
}
