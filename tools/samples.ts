import { readFileSync } from 'node:fs';
import ts from 'typescript';

/** A block of JavaScript or TypeScript in a Markdown file. Each is a whole program. */
export interface Sample {
  readonly line: number;
  readonly language: 'js' | 'ts';
  readonly code: string;
}

export function samplesIn(markdownFile: string): Sample[] {
  const text = readFileSync(markdownFile, 'utf8');
  return [...text.matchAll(/^ *```(js|javascript|ts|typescript)\n(.*?)^ *```$/gms)].map((block) => ({
    line: text.slice(0, block.index).split('\n').length,
    language: block[1]!.startsWith('t') ? 'ts' : 'js',
    code: block[2]!,
  }));
}

function transpile(code: string, module: ts.ModuleKind): string {
  return ts.transpileModule(code, {
    compilerOptions: { module, target: ts.ScriptTarget.ES2022, esModuleInterop: true },
  }).outputText;
}

export function asModule({ code }: Sample): string {
  return transpile(code, ts.ModuleKind.ESNext);
}

/** The same program with `require`, in a function so that it can still await. */
export function asCommonJs({ code }: Sample): string {
  const body = transpile(code, ts.ModuleKind.CommonJS).replaceAll(
    'import.meta.url',
    "require('node:url').pathToFileURL(__filename).href",
  );
  return `(async () => {\n${body}})();\n`;
}
