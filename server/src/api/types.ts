// The lower layers' types that appear in the API's options and results.
export type { CatalogView, DroppedSkill, ListedSkill } from '../catalog/view';
export type { HostId } from '../hosts/ids';
export type { Budget } from '../hosts/profile';
export type { Skill } from '../skill/skill';
