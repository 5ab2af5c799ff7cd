// Two people at a match in which nothing can be played on the first turn.
import { press } from "./lobby.js";
import { listOf, seatPlayers } from "./player.js";

const MAIN = listOf(3, [
  ...["Aegis Defender", "Aegis Guardian", "Argentum Tank", "Armored Carrier", "Sentinel Trooper"],
  ...["Vanguard Mech", "Frontline Officer", "Canopy Stalker", "Sundering Wyrm", "Sylvan Archer"],
  ...["Grove Shaman", "Windleaf Scout", "Woodland Wanderer", "Yako Illusionist", "Sylvan Rallier"],
  ...["Kitsune Blademaiden", "Supply Carrier"],
]);
const DECK = `${MAIN}\nSideboard\n2 Fortuna Bank\n1 Excavator\n`;

/** North, who hosts with these arguments, and South. */
export function seatPeople(t, hostArgs) {
  return seatPlayers(t, "astra", [DECK, DECK], hostArgs);
}

/** Gets both through set-up with the Enter key, and gives whoever moves first, then the other. */
export async function setUpByKeyboard(players) {
  function progress() {
    if (document.querySelector(".phases h3")?.textContent === "Turn 1") return "done";
    return document.querySelector(".match")?.dataset.prompt && "asked";
  }
  await Promise.all(
    players.map(async ({ page }) => {
      while ((await (await page.waitForFunction(progress)).jsonValue()) === "asked") {
        await page.keyboard.press("Enter");
      }
    }),
  );
  return (await players[0].has(".phases.near")) ? players : players.toReversed();
}

export async function fromMenu({ page }, label) {
  await press(page, "Menu");
  await press(page, label);
  await page
    .getByRole("dialog", { name: `${label}?` })
    .getByRole("button", { name: label })
    .click();
}

export function chat({ page }, text) {
  return page.getByLabel("Chat message").pressSequentially(`${text}\n`);
}

export function hears({ page }, text) {
  return page.getByRole("log", { name: "Chat" }).getByText(text).waitFor();
}
