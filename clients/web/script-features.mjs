// Finds the built-ins and web APIs that scripts use, named as in MDN's data. It uses TypeScript's type checker, to tell
// an array's `.at` from any other property of that name.

import { relative } from 'node:path';
import ts from 'typescript';

const OPTIONS = {
  allowJs: true,
  strict: true,
  target: ts.ScriptTarget.ESNext,
  module: ts.ModuleKind.ESNext,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  types: [],
  paths: { 'spoons-api-client': [new URL('../js/src/index.ts', import.meta.url).pathname] },
};

/** Yields `{ feature, where }` for the entries and for all that they import. */
export function* scriptFeatures(entries, data) {
  // TypeScript resolves connection.js to its .d.ts, so the script itself has to be added to the program.
  const hidden = (file) => file.fileName.replace(/\.d\.ts$/, '.js');
  const imported = ts.createProgram(entries, { ...OPTIONS, noLib: true }).getSourceFiles();
  const program = ts.createProgram([...entries, ...imported.map(hidden).filter(ts.sys.fileExists)], OPTIONS);
  const checker = program.getTypeChecker();
  const lookUp = (path) => path.split('.').reduce((node, key) => node?.[key], data);
  const isBuiltIn = (symbol) =>
    symbol?.declarations?.some((node) => program.isSourceFileDefaultLibrary(node.getSourceFile()));

  /** Returns the names of a type and of all the types that it extends. */
  function lineage(type) {
    if (type.isUnionOrIntersection()) return type.types.flatMap(lineage);
    const apparent = checker.getApparentType(type);
    const bases = (apparent.target ?? apparent).getBaseTypes?.() ?? [];
    return [apparent.symbol?.name.replace(/^Readonly|Constructor$/g, ''), ...bases.flatMap(lineage)];
  }

  function member(owner, name) {
    const type = checker.getNonNullableType(checker.getTypeAtLocation(owner));
    if (!isBuiltIn(checker.getPropertyOfType(checker.getApparentType(type), name))) return undefined;
    const paths = lineage(type).flatMap((kind) => [
      `api.${kind}.${name}`,
      `javascript.builtins.${kind}.${name}`,
      `javascript.builtins.Intl.${kind}.${name}`,
    ]);
    return [`api.${owner.getText()}.${name}_static`, ...paths, `api.${name}`].find(lookUp);
  }

  function featureOf(node) {
    if (ts.isPropertyAccessExpression(node)) return member(node.expression, node.name.text);
    if (ts.isBindingElement(node) && ts.isObjectBindingPattern(node.parent)) {
      return member(node.parent, (node.propertyName ?? node.name).getText());
    }
    const isGlobal = ts.isIdentifier(node) && node.parent.name !== node && node.parent.propertyName !== node;
    if (!isGlobal || !isBuiltIn(checker.getSymbolAtLocation(node))) return undefined;
    return ['api', 'javascript.builtins', 'api.Window', 'api.EventTarget']
      .map((at) => `${at}.${node.text}`)
      .find(lookUp);
  }

  /** Returns the features for a call's parameters and options, which can be newer than the function itself. */
  function argumentFeatures(call) {
    const callee = featureOf(call.expression);
    if (!callee) return [];
    const path = ts.isNewExpression(call) ? `${callee}.${callee.split('.').pop()}` : callee;
    const { parameters } = checker.getResolvedSignature(call);
    const names = (call.arguments ?? []).flatMap((argument, place) => [
      parameters[place]?.name,
      ...(ts.isObjectLiteralExpression(argument) ? argument.properties.map(({ name }) => name?.getText()) : []),
    ]);
    const spellings = (name) => [name, `${name}_parameter`, `${name}_option`, `options_${name}_parameter`];
    return names.flatMap(spellings).flatMap((key) => [`${path}.${key}`, `${path}.options_parameter.${key}`]);
  }

  function* visit(node, file) {
    const features = ts.isCallOrNewExpression(node) ? argumentFeatures(node) : [featureOf(node)];
    // Lookbehind is checked here, since the compiler cannot rewrite a regular expression for old browsers.
    if (ts.isRegularExpressionLiteral(node) && /\(\?<[=!]/.test(node.text)) {
      features.push('javascript.regular_expressions.lookbehind_assertion');
    }
    for (const feature of features.filter(Boolean)) {
      const { line } = file.getLineAndCharacterOfPosition(node.getStart());
      yield { feature, where: `${relative('.', file.fileName)}:${line + 1}` };
    }
    const children = [];
    node.forEachChild((child) => void children.push(child));
    for (const child of children) yield* visit(child, file);
  }

  for (const file of program.getSourceFiles()) if (file.fileName.endsWith('.js')) yield* visit(file, file);
}
