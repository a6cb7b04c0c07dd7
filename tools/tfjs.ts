// `namesphere/tfjs`. It is apart because tfjs's declarations compile only with `skipLibCheck`.
import "./io/host.js";
export { type TaggerModel, taggerModel } from "../lib/tagging/tfjs/tagger-model.js";
