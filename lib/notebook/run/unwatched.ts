// Loaded before tslab. Its compiler watches the folders that imports resolve from, and a file saved
// in one while a cell runs starts a second timer, on which tslab throws. So no folder is watched.
import { createRequire } from "node:module";

const { sys } = createRequire(require.resolve("tslab"))("@tslab/typescript-for-tslab") as {
  sys: { watchDirectory: () => { close: () => void } };
};
sys.watchDirectory = () => ({ close() {} });
