import { findBrowser } from '../../scripts/browser.js';

export const launchOptions = { executablePath: findBrowser() };
