import { declarationOf, settings } from './declarations.mjs';

const ELEMENTS = { capabilities: 'WccCapabilities', tool: 'WccTool', inspector: 'WccInspector' };

function moduleOf([folder, name]) {
  const module = `components/${folder}/${folder}`;
  const { description, tags, members } = declarationOf(module, name);
  const [path, tagName] = [`dist/lib/${module}.js`, `wcc-${folder}`];
  const attributes =
    folder === 'capabilities' ? settings().map(({ name, description }) => ({ name, description })) : tags('attr');
  const events = tags('fires').map((event) => ({ ...event, type: { text: 'CustomEvent' } }));
  return {
    kind: 'javascript-module',
    path,
    declarations: [
      {
        kind: 'class',
        customElement: true,
        name,
        tagName,
        description,
        attributes,
        events,
        members: folder === 'capabilities' ? members : [],
      },
    ],
    exports: [{ kind: 'custom-element-definition', name: tagName, declaration: { name, module: path } }],
  };
}

/** What editors read to complete the elements' attributes and events. */
export const customElementsManifest = () => ({
  schemaVersion: '1.0.0',
  modules: Object.entries(ELEMENTS).map(moduleOf),
});
