// Several people at one game of `railspec serve`, each in a browser of his own.

import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Browser, test as base, expect } from "@playwright/test";
import { railspec } from "../tools/site";
import { Person, santaFe } from "./table";

class Server {
  readonly folder = mkdtempSync(join(tmpdir(), "railspec-"));
  readonly errors: Error[] = [];
  #process: ChildProcess | undefined;
  link = "";

  constructor(readonly browser: Browser) {}

  /** It comes back on the port that it had. */
  async start(title: string) {
    const port = this.link ? new URL(this.link).port : "0";
    const started = spawn(...railspec("serve", title, "--port", port), { cwd: this.folder });
    this.#process = started;
    started.stderr.resume();
    this.link = String(await once(started.stdout, "data")).trim();
  }

  async kill() {
    if (this.#process?.kill("SIGKILL")) await once(this.#process, "exit");
  }

  async visit(link: string) {
    const page = await (await this.browser.newContext()).newPage();
    page.on("pageerror", (error) => this.errors.push(error));
    await page.goto(link);
    return new Person(page);
  }

  async invite(host: Person, name: string) {
    await host.click("Invite");
    const link = await host.page.getByRole("dialog").locator("label", { hasText: name }).locator("input").inputValue();
    await host.page.keyboard.press("Escape");
    return this.visit(link);
  }
}

const test = base.extend<{ server: Server }>({
  server: async ({ browser }, use) => {
    const server = new Server(browser);
    await use(server);
    for (const context of browser.contexts()) await context.close();
    await server.kill();
    rmSync(server.folder, { recursive: true });
    expect(server.errors).toEqual([]);
  },
});

test("friends play on through a lost connection and a restart", async ({ server }) => {
  await server.start("1870");
  const host = await server.visit(server.link);
  await host.begin(["Ann", "Bob", "Cy"], [2]);
  const [ann, bob] = [await server.invite(host, "Ann"), await server.invite(host, "Bob")];
  const onlooker = await server.invite(host, "Onlookers");
  await expect(bob.turn).toContainText("Waiting for Ann");
  await expect(bob.button("Pass")).toHaveCount(0);

  await bob.page.context().setOffline(true);
  await ann.click(/^Buy .* for \$20$/);
  await expect(onlooker.prompt).toContainText("Bob");
  await bob.page.context().setOffline(false);
  await bob.click("Undo");
  await expect(bob.page.getByRole("alert")).toContainText("only the host");

  await server.kill();
  await expect(ann.page.getByRole("alert")).toContainText("cannot be reached");
  await server.start("1870");
  for (const { page } of [ann, bob]) await expect(page.getByText("cannot be reached")).toHaveCount(0);
  await expect(bob.turn).toContainText("It is your turn");
  await bob.click(/^Buy .* for \$40$/);
  await expect(ann.turn).toContainText("It is your turn");
  expect(await onlooker.cell("Players", "Ann", "Cash")).toBe("$680");
  await host.click("Undo");
  await expect(bob.turn).toContainText("It is your turn");
  await expect(bob.page.getByRole("region", { name: "Log" })).not.toContainText("Bob gets");
});

test("a hand stays with its player", async ({ server }) => {
  await server.start("1846");
  const host = await server.visit(server.link);
  await host.begin(["Ann", "Bob", "Cy"]);
  const [ann, cy] = [await server.invite(host, "Ann"), await server.invite(host, "Cy")];
  const card = await cy
    .button(/^Keep .* for/)
    .first()
    .getAttribute("aria-label");
  await expect(ann.turn).toContainText("Waiting for Cy");
  await expect(ann.button(/^(Keep|Show .* cards)/)).toHaveCount(0);
  await cy.click(card ?? "");
  await expect(ann.page.getByRole("region", { name: "Log" })).toContainText("Cy keeps a card");
  await expect(cy.page.getByRole("region", { name: "Log" })).not.toContainText("Cy keeps a card");
  await cy.click("Undo");
  await expect(cy.page.getByRole("alert")).toContainText("hidden");
});

test("a deal waits for the other's answer", async ({ server }) => {
  await server.start("1870");
  const host = await server.visit(server.link);
  await host.load(await santaFe());
  const [ann, bob] = [await server.invite(host, "Ann"), await server.invite(host, "Bob")];
  await ann.deal("More ATSF", "Redeem a share: ATSF, Bob");
  await expect(ann.turn).toContainText("Waiting for Bob");
  await expect(ann.button("Bob accepts")).toHaveCount(0);
  await bob.click("Bob accepts");
  await expect.poll(() => ann.cell("Shares", "ATSF", "Bob")).toBe("10%");
});

test("the page follows the title, and the host chooses what becomes of the game", async ({ server }) => {
  const save = (text: string) =>
    writeFileSync(join(server.folder, "house.rail"), `title "House" extends "1870"\n${text}`);
  save("");
  await server.start("house.rail");
  const host = await server.visit(server.link);
  await host.begin(["Ann", "Bob", "Cy"]);
  await host.click(/^Buy .* for \$20$/);
  save("train 2 { cots 90 }");
  await expect(host.page.getByRole("alert")).toContainText("did you mean `cost`?");
  save("train 2 { cost 91 }");
  await expect(host.page.getByRole("table", { name: "Trains" })).toContainText("$91");
  await expect(host.page.getByRole("alert")).toHaveCount(0);
  save("players 3 { cash 650 }");
  await expect(host.page.getByRole("alert")).toContainText("At the set-up, the cash of Ann is 650, and was 700.");
  await host.click("Go on under the new rules");
  await expect.poll(() => host.cell("Players", "Ann", "Cash")).toBe("$630");
  await host.click("Write this position as an example");
  await expect(host.page.getByLabel("The example")).toHaveValue(/Ann.cash == 630/);
});
