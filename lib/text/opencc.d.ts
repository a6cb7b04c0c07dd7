// The package's own declarations are only for ESM, though it has a CommonJS build.
declare module "opencc-js/t2cn" {
  export function Converter(options: { from: string; to: string }): (text: string) => string;
}
