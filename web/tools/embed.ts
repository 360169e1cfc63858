// `npm run embed`: builds the files that `railspec serve` has in it.

import { makeServedTable } from "./site";

await makeServedTable();
