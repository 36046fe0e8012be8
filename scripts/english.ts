// Prints the English that translations are made from: npx tsx scripts/english.ts > en.json
import { englishMessages } from "./catalogues.ts";

process.stdout.write(`${JSON.stringify(await englishMessages(), undefined, 2)}\n`);
