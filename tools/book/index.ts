// What notebooks use to show their work: `import { … } from "namesphere/notebook"`.
import "../io/host.js";
import "./node-frontend.js";

export * from "./portable.js";
export {
  collectClaims,
  contents,
  paperIndex,
  scorecard,
  type TestedClaim,
} from "./show/overviews.js";
export * from "./show/chapter.js";
