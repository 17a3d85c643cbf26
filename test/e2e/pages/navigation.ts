/** The link to a screen in the sidebar. A screen's first tab has the same name, and is not it. */
export const sidebarLink = (page, name) =>
  page.getByRole('navigation', { name: 'Screens' }).getByRole('link', { name, exact: true });

/** Opens a screen from the sidebar and then, if one is named, one of its tabs. */
export async function go(page, screen, tab?) {
  await sidebarLink(page, screen).click();
  if (tab) await page.getByRole('navigation', { name: screen }).getByRole('link', { name: tab }).click();
}
