const MANUAL = '## Manual\n\nThe manual is in the `docs` folder of the installed extension.\n';

/**
 * The README for the extension's page, which can follow no relative link and shows images only from the web.
 * Links become their text, and images and the table of pages are left out.
 */
export function packagedReadme(readme) {
  return readme
    .replace(/^## Manual\n(?:(?!^## )[^])*/m, MANUAL)
    .replace(/!\[[^\]]*\]\((?!https:)[^)]*\)\n*/g, '')
    .replace(/\[([^\]]*)\]\((?!https?:|#)[^)]*\)/g, '$1');
}
