// The clock that the library and its ILP solver read.
//
// They reach it through the crate `web-time`, whose imports the wasm-bindgen tool would normally fill in. That tool
// takes minutes to compile, and all that they do is to look up `performance` and call `now`.

/** Stands for any JavaScript object, since the module only hands it back. */
const HANDLE = 1;

export function clockImports(module: WebAssembly.Module): WebAssembly.Imports {
  const imports: WebAssembly.Imports = {};
  for (const { module: from, name } of WebAssembly.Module.imports(module)) {
    if (from.startsWith("__wbindgen")) (imports[from] ??= {})[name] = standIn(name);
  }
  return imports;
}

function standIn(name: string): () => number {
  if (name.startsWith("__wbg_now_")) return () => performance.now();
  if (/static_accessor|_performance_|object_(clone|drop)_ref|statics_end/.test(name)) return () => HANDLE;
  if (name.includes("is_undefined")) return () => 0;
  return () => {
    throw new Error(`the page does not provide ${name}`);
  };
}
