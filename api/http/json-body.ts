import express, { type Request, type Response } from 'express';
import { invalidField, messageOf, Problem } from '../../common/problem.js';
import type { ServiceSettings } from '../../runtime/settings.js';
import { parseJson } from './validation.js';

/** Any content type but a multipart form is read as JSON, since `curl -d` labels JSON as a form. */
export async function readJsonBody(
  request: Request,
  response: Response,
  settings: ServiceSettings,
): Promise<unknown> {
  if (request.is('multipart'))
    throw new Problem('unsupported_format', 'This route takes a JSON body, not a multipart form.');
  const limit = settings.VARLOOM_MAX_JSON_BYTES;
  const tooLarge = (): Problem =>
    new Problem('too_large', `The body is larger than the limit of ${limit} bytes.`);
  if (Number(request.get('content-length')) > limit) throw tooLarge();

  const readText = express.text({ type: () => true, limit });
  const error = await new Promise((resolve) => readText(request, response, resolve));
  if (error !== undefined) {
    const { status } = error as { status?: number };
    if (status === 413) throw tooLarge();
    if (status === 415)
      throw new Problem('unsupported_format', `The body cannot be read: ${messageOf(error)}. Send UTF-8.`);
    throw invalidField('body', `cannot be read: ${messageOf(error)}`);
  }
  const text = (request.body as string | undefined) ?? '';
  return text.trim() === '' ? {} : parseJson(text, 'body', settings.VARLOOM_MAX_JSON_DEPTH);
}
