// Compiles a folder of Python with the Pyodide that will run it: node compile.mjs PYODIDE FOLDER

import { pathToFileURL } from "node:url";

const [pyodide, folder] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${pyodide}/pyodide.mjs`));
const python = await loadPyodide();
// The worker unpacks the code here too, and a saved game tells boardlab's rules by their file names.
python.mountNodeFS("/site", folder);
const compiled = python.runPython(`
import compileall, py_compile
# With no date in the bytecode, the same sources give the same site.
undated = py_compile.PycInvalidationMode.UNCHECKED_HASH
compileall.compile_dir("/site", quiet=1, legacy=True, optimize=2, invalidation_mode=undated)
`);
process.exit(compiled ? 0 : 1);
