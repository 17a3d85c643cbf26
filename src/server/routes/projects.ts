import { z } from 'zod';
import { projectsFolder } from '../../folders.ts';
import { VERSION } from '../../package.ts';
import { storedPreferences, storePreferences } from '../../project/invitations.ts';
import { commit } from '../../project/log.ts';
import { createProject } from '../../project/open.ts';
import { settingChange } from '../../project/settings.ts';
import { projectName, summarise } from '../../studio/overview/summary.ts';
import { sampleProject } from '../../studio/sample.ts';
import { STANDARDS } from '../../text/corpus.ts';
import { listFolder } from '../browse.ts';
import { fieldGroups, label, nothing, path } from '../fields.ts';
import { type Preferences, readHome, recentProjects, updateHome } from '../home.ts';
import { type Guest, hostRoute, route } from '../route.ts';

const preferences = z.record(z.string().max(64), z.union([z.string().max(256), z.number(), z.boolean()]));

const PREFERENCES_KEPT = 100;

const preferencesOf = (guest: Guest | null): Preferences =>
  guest ? storedPreferences(guest.session.project, guest.person.id) : readHome().preferences;

export const projectRoutes = {
  /** What a page needs to start. */
  hello: hostRoute('annotator', nothing, ({ session, shell }, _, { guest, seat }) => ({
    version: VERSION,
    seat,
    /** The kinds of path that the desktop shell can ask for. Only macOS has a dialog for `any`. */
    nativeDialogs:
      shell && !guest ? ['file', 'folder', 'save', ...(process.platform === 'darwin' ? ['any'] : [])] : [],
    project: session?.uid ?? null,
    purges: session?.purges ?? 0,
    preferences: preferencesOf(guest),
  })),
  'preferences/set': hostRoute('annotator', preferences, (_, changed, { guest }) => {
    const values = Object.fromEntries(
      Object.entries({ ...preferencesOf(guest), ...changed }).slice(0, PREFERENCES_KEPT),
    );
    if (guest) storePreferences(guest.session.project, guest.person.id, values);
    else updateHome({ preferences: values });
  }),
  'files/pick': hostRoute(
    'lead',
    z.object({
      title: label,
      kind: z.enum(['file', 'folder', 'any', 'save']),
      extension: label.optional(),
      from: path.optional(),
    }),
    ({ shell }, request) => shell?.pick(request) ?? null,
  ),
  'files/list': hostRoute('lead', z.object({ path: path.optional() }), (_, input) => listFolder(input.path)),

  'projects/recent': hostRoute('lead', nothing, () => ({
    folder: projectsFolder(),
    recent: recentProjects().map((path) => ({ path, name: projectName(path) })),
  })),
  /** `.kireme` is added if it is missing. */
  'projects/create': hostRoute(
    'lead',
    z.object({ path, standard: z.enum(STANDARDS), annotates: fieldGroups.optional() }),
    (host, input) =>
      host.openNew(() => {
        const file = input.path.replace(/(\.kireme)?$/, '.kireme');
        createProject(file, input.standard, input.annotates).close();
        return file;
      }),
  ),
  'projects/open': hostRoute('lead', z.object({ path }), (host, input) => host.open(input.path)),
  'projects/sample': hostRoute('lead', nothing, (host) => host.open(sampleProject())),

  'project/summary': route('annotator', nothing, async ({ session, actor }) => ({
    ...(await summarise(session, actor)),
    uid: session.uid,
  })),
  'project/annotates': route('lead', z.object({ groups: fieldGroups }), ({ project, actor }, { groups }) => {
    commit(project, actor, { action: 'setting', changes: [settingChange('annotates', groups)] });
  }),
  'project/set': route(
    'lead',
    z.object({ key: z.enum(['assistHeldOut', 'learnAsYouGo', 'importedCuts']), value: z.boolean() }),
    ({ project, actor }, { key, value }) => {
      commit(project, actor, { action: 'setting', changes: [settingChange(key, value)] });
    },
  ),
};
