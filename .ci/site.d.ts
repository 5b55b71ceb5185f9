// What the site's scripts get from outside their own files.
declare const SITE: { version: string; hashes: Record<string, string> };
declare const process: { argv: string[]; exitCode: number; cwd(): string };
declare module "pyodide";
