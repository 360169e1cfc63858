import { join } from "node:path";
import { folderOf, makeSite, root } from "../tools/site";

const TITLES = ["1870", join(root, "web", "tests", "18gb"), "1846", "railway-boom"];

/** The first is built as a user builds it. The others are built with less care for size, which takes half the time.
 * The variable `TITLES` lists others to build; the rest are then tested as they were built last. */
export default async function setup() {
  for (const title of process.env.TITLES?.split(" ").filter(Boolean) ?? TITLES) {
    await makeSite(title, join(folderOf(title), "site"));
    Object.assign(process.env, { CARGO_PROFILE_RELEASE_LTO: "off", CARGO_PROFILE_RELEASE_OPT_LEVEL: "0" });
  }
}
