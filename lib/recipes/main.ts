// Remakes a file that the package ships in data/: `npm run recipe NAME`.
import { readdirSync } from "node:fs";

const names = readdirSync(__dirname).flatMap((file) => /^(?!main)(.*)\.js$/.exec(file)?.[1] ?? []);
const [name] = process.argv.slice(2);
if (!names.includes(name)) throw new Error(`Choose a recipe: ${names.join(", ")}`);
void import(`./${name}.js`).then((recipe: { make: () => Promise<void> }) => recipe.make());
