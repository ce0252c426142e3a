import puppeteer from "puppeteer-core";
import { firefoxPath } from "../../scripts/browsers.js";

const MISSING =
  "These tests need Firefox. Install it (Debian: apt install firefox-esr), or set FIREFOX to its path.";

/** For node:test's `skip`. Under CI a missing Firefox is a failure instead. */
export const withoutFirefox = !firefoxPath() && !process.env.CI && MISSING;

/** What Firefox would otherwise ask the network for by itself. Puppeteer's profile turns off more. */
const QUIET = {
  "app.normandy.enabled": false,
  "app.update.enabled": false,
  "browser.region.network.url": "",
  "browser.region.update.enabled": false,
  "browser.safebrowsing.downloads.enabled": false,
  "browser.safebrowsing.malware.enabled": false,
  "browser.safebrowsing.phishing.enabled": false,
  "browser.topsites.contile.enabled": false,
  "datareporting.healthreport.uploadEnabled": false,
  "dom.push.connection.enabled": false,
  "extensions.blocklist.enabled": false,
  "extensions.systemAddon.update.enabled": false,
  "media.gmp-manager.updateEnabled": false,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  // The tests name no host, so this stops whatever is left.
  "network.dns.disabled": true,
  "network.proxy.type": 0,
  "network.trr.mode": 5,
  "services.settings.server": "data:,#remote-settings-dummy/v1",
  "toolkit.telemetry.enabled": false,
};

/** Drives the installed Firefox over WebDriver BiDi. */
export function launchFirefox() {
  const executablePath = firefoxPath();
  if (!executablePath) throw new Error(MISSING);
  const env = { ...process.env, MOZ_REMOTE_SETTINGS_DEVTOOLS: "1" };
  return puppeteer.launch({
    browser: "firefox",
    executablePath,
    extraPrefsFirefox: QUIET,
    env,
    timeout: 120_000,
  });
}
