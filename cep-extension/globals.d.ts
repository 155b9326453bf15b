// What CEP puts on the window, as far as the panel uses it.
// Source: CSInterface.js and CEPEngine_extensions.js in Adobe-CEP/CEP-Resources.

interface CepFileResult<Data> {
  /** Zero on success. */
  err: number;
  data: Data;
}

interface CepHostEnvironment {
  appVersion: string;
  appSkinInfo: { panelBackgroundColor: { color: { red: number; green: number; blue: number } } };
}

interface Window {
  __adobe_cep__: {
    evalScript(script: string, callback: (result: string) => void): void;
    /** A `CepHostEnvironment` as JSON. */
    getHostEnvironment(): string;
    /** A file URI. */
    getSystemPath(kind: "userData"): string;
    addEventListener(type: string, listener: () => void): void;
  };
  cep: {
    fs: {
      readdir(path: string): CepFileResult<string[]>;
      readFile(path: string): CepFileResult<string>;
    };
  };
}
