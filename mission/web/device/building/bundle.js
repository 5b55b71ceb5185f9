// Runs bundling.py in Pyodide. `mission site` starts this with Node, in the folder where it has staged the files.

import { loadPyodide } from "pyodide";

const { environment, pages } = JSON.parse(process.argv[2]);
// Without the columns that a traceback would underline, the compiled code is much smaller.
const python = await loadPyodide({ env: { ...environment, PYTHONPATH: "", PYTHONNODEBUGRANGES: "1" } });
python.mountNodeFS("/build", process.cwd());
try {
  const { bundle } = python
    .pyimport("runpy")
    .run_path("/build/bundling.py")
    .toJs({ dict_converter: Object.fromEntries });
  bundle("/build/packages", "/build/bundle", python.toPy(pages));
} catch (error) {
  console.error(String(error));
  process.exitCode = 1;
}
