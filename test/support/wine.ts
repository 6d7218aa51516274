/** True under `npm run test:windows`, where there is no git and no link can be made. */
export const IS_WINE = process.platform === 'win32' && 'WINEPREFIX' in process.env;
