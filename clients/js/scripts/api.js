// Makes src/generated from openapi.yaml: a type for each schema, a call for each route, and the names that races need.
// It also makes the web client's list of presets.

import { readFile } from 'node:fs/promises';
import openapiTS, { astToString } from 'openapi-typescript';
import { parse } from 'yaml';
import { fromRoot, output } from './output.js';

/**
 * @typedef {{ $ref?: string, type?: string, enum?: string[], required?: string[], description?: string,
 *   properties?: Record<string, Schema>, items?: Schema, anyOf?: Schema[], oneOf?: Schema[],
 *   discriminator?: { mapping: Record<string, string> }, 'x-race-phase'?: string,
 *   'x-presets'?: object, 'x-absent'?: boolean }} Schema
 * @typedef {{ content?: Record<string, { schema: Schema }>, required?: boolean }} Payload
 * @typedef {{ name: string, in: string, required?: boolean, description?: string, schema: Schema }} Parameter
 * @typedef {{ operationId: string, summary: string, parameters?: Parameter[], requestBody?: Payload,
 *   responses: Record<string, Payload> }} Operation
 * @typedef {{ openapi: string, info: { title: string, version: string },
 *   paths: Record<string, Record<string, Operation>>, components: { schemas: Record<string, Schema> } }} Document
 */

const HEADER = '// Generated from openapi.yaml by `make generated`.\n\n';
const NOT_MOVES = ['hello', 'ping', 'say'];
const READ_WITHOUT_NARROWING = ['You', 'Player', 'RoundDealtEvent'];

/** @type {Document} */
const { openapi, info, paths, components } = parse(await readFile(fromRoot('openapi.yaml'), 'utf8'));
const { schemas } = components;

/** @param {string} word */
const capital = (word) => word[0].toUpperCase() + word.slice(1);
/** @param {string} name */
const ref = (name) => ({ $ref: `#/components/schemas/${name}` });
/** @param {Schema} schema */
const nameOf = (schema) => schema.$ref?.split('/').at(-1);

/** @param {Schema} schema */
const resolved = (schema) => schemas[nameOf(schema) ?? ''] ?? schema;

/**
 * Returns the variants of a union, or the schema itself if it is no union.
 * @param {Schema} schema
 * @returns {Schema[]}
 */
function variantsOf(schema) {
  const { oneOf, anyOf } = resolved(schema);
  return (oneOf ?? anyOf)?.flatMap(variantsOf) ?? [resolved(schema)];
}

/**
 * Returns the names of a schema's fields, in any of its variants.
 * @param {Schema} schema
 */
const fieldsOf = (schema) => variantsOf(schema).flatMap(({ properties = {} }) => Object.keys(properties));

/**
 * Declares the other games' fields as absent, so that `you.hand` of any `You` compiles, as possibly undefined.
 * @param {string} name
 */
function allowReadingWithoutNarrowing(name) {
  const fields = fieldsOf(ref(name));
  for (const { properties = {} } of variantsOf(ref(name))) {
    for (const field of fields) properties[field] ??= { 'x-absent': true };
  }
}

/** Types `you.can` as the known moves, so that a misspelt one does not compile. The document allows any string. */
function narrowCan() {
  const moves = Object.keys(schemas.ClientFrame.discriminator?.mapping ?? {});
  for (const { properties = {} } of variantsOf(ref('You'))) {
    properties.can.items = { type: 'string', enum: moves.filter((type) => !NOT_MOVES.includes(type)) };
  }
}

/**
 * Returns the TypeScript name of a schema. An inline schema is first added to the document as `name`.
 * @param {Schema} schema
 * @param {string} name
 */
function typeOf(schema, name) {
  if (!schema.$ref) schemas[name] = schema;
  return `Api.${nameOf(schema) ?? name}`;
}

/**
 * Returns the schema of a route's query. Optional parameters accept null, so a page's `next` can be passed as it is.
 * @param {Parameter[]} parameters
 */
function querySchema(parameters) {
  const fields = parameters.map(({ name, schema, description, required }) => [
    name,
    { anyOf: required ? [schema] : [schema, { type: 'null' }], description },
  ]);
  const required = parameters.filter((parameter) => parameter.required).map(({ name }) => name);
  return { type: 'object', properties: Object.fromEntries(fields), required };
}

/**
 * Returns the signature and the code of a route's function. It takes the path's parameters, then the body or query.
 * @param {string} path
 * @param {string} method
 * @param {Operation} operation
 */
function describeCall(path, method, { operationId, summary, parameters = [], requestBody, responses }) {
  const success = Object.entries(responses).find(([status]) => status.startsWith('2'))?.[1];
  if (!success) return [];
  const name = capital(operationId);
  const inPath = parameters.filter((parameter) => parameter.in === 'path');
  const inQuery = parameters.filter((parameter) => parameter.in === 'query');
  const body = requestBody?.content?.['application/json'].schema;
  const json = success.content?.['application/json']?.schema;

  const segments = inPath.map(({ name, schema }) => [name, schema.type === 'integer' ? 'number' : 'string']);
  const parts = [];
  if (body) parts.push([requestBody.required ? 'body' : 'body?', typeOf(body, `${name}Body`)]);
  if (inQuery.length) {
    const query = querySchema(inQuery);
    parts.push([query.required.length ? 'query' : 'query?', typeOf(query, `${name}Query`)]);
  }
  const answer = json ? typeOf(json, `${name}Answer`) : success.content ? 'string' : 'null';

  /** @param {string[][]} list */
  const names = (list) => list.map(([name]) => name.replace('?', ''));
  const extras = [...names(parts), ...(answer === 'string' ? ["read: 'text'"] : [])];
  const url = path.includes('{') ? `path\`${path.replaceAll('{', '${')}\`` : `'${path}'`;
  const taken = [...segments, ...parts];
  return {
    signature: `/** ${summary}: \`${method} ${path}\`. */
      ${operationId}: (${taken.map((argument) => argument.join(': '))}) => Promise<${answer}>;`,
    code: `${operationId}: (${names(taken)}) => call('${method}', ${url}, ${extras.length ? `{ ${extras} }` : ''}),`,
  };
}

/** Returns the source of races.ts, with which a connection fills in a move's `round` and `reaction_ms`. */
function describeRaces() {
  const frames = Object.entries(schemas.ClientFrame.discriminator?.mapping ?? {});
  /** @param {(fields: string[]) => boolean} test */
  const framesWhere = (test) => frames.filter(([, $ref]) => test(fieldsOf({ $ref }))).map(([type]) => type);
  const phases = Object.values(schemas).flatMap(({ properties }) => properties?.phase?.['x-race-phase'] ?? []);
  return `/** The phases of a round during which a race is on. */
    export const RACE_PHASES = ${JSON.stringify([...new Set(phases)].sort())};

    /** The moves that enter a race. */
    export const PRESSES = ${JSON.stringify(framesWhere((fields) => fields.includes('reaction_ms')))};

    /** The frames that take no \`round\`. */
    export const OF_NO_ROUND = ${JSON.stringify(framesWhere((fields) => !fields.includes('round')))};`;
}

function describePresets() {
  const presets = Object.entries(schemas.View.discriminator?.mapping ?? {}).map(([game, $ref]) => {
    const options = resolved(resolved({ $ref }).properties?.options ?? {});
    return [game, options['x-presets'] ?? {}];
  });
  return `/** @import { Options } from '../types.js' */

    /** @type {Record<string, Record<string, Options>>} By game, the options that each preset sets. */
    export const PRESETS = ${JSON.stringify(Object.fromEntries(presets), null, 2)};`;
}

await output('spoons_api/static/games/presets.js', HEADER + describePresets());
await output('clients/js/src/generated/races.ts', HEADER + describeRaces());
READ_WITHOUT_NARROWING.forEach(allowReadingWithoutNarrowing);
narrowCan();
const calls = Object.entries(paths).flatMap(([path, operations]) =>
  Object.entries(operations).flatMap(([method, operation]) => describeCall(path, method.toUpperCase(), operation)),
);

/**
 * A JSON replacer that drops what TypeScript does not need (discriminators, number formats), and types absent fields as
 * `never`.
 * @param {string} key
 * @param {unknown} value
 */
function forTypeScript(key, value) {
  if (key === 'discriminator' || (key === 'format' && typeof value === 'string')) return undefined;
  return Object(value)['x-absent'] ? { enum: [] } : value;
}

const forTypes = JSON.stringify({ openapi, info, components }, forTypeScript);
const types = await openapiTS(forTypes, { defaultNonNullable: false });
const aliases = Object.keys(schemas).map((name) => `export type ${name} = components['schemas']['${name}'];`);
const declared = types.filter((node) => 'name' in node && Object(node.name).escapedText === 'components');
await output('clients/js/src/generated/schemas.ts', `${HEADER}${astToString(declared)}\n${aliases.join('\n')}`);
await output(
  'clients/js/src/generated/routes.ts',
  `${HEADER}import { segment } from '../addresses.js';
  import type * as Api from './schemas.js';

  export interface Client {
    ${calls.map(({ signature }) => signature).join('\n')}
  }

  type Call = <Answer>(method: string, path: string, parts?: { body?: object; query?: object; read?: 'text' }) => Promise<Answer>;

  const path = (text: TemplateStringsArray, ...segments: (string | number)[]) =>
    String.raw(text, ...segments.map(segment));

  export const routes = (call: Call): Client => ({
    ${calls.map(({ code }) => code).join('\n')}
  });`,
);
