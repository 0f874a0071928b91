// Reads doc comments from the compiler's output, so that reference material has the code as its one source.
import { readFileSync } from 'node:fs';
import ts from 'typescript';

export function declarationOf(module, name) {
  const file = `dist/lib/${module}.d.ts`;
  const source = ts.createSourceFile(file, readFileSync(file, 'utf8'), ts.ScriptTarget.Latest, true);
  const node = source.statements.find((statement) => statement.name?.text === name);
  const commentOn = (each) => ts.getTextOfJSDocComment(each.jsDoc?.[0].comment)?.replace(/\s+/g, ' ') ?? '';
  return {
    description: commentOn(node),
    /** Tags such as `@fires name - Description`. */
    tags: (wanted) =>
      ts
        .getJSDocTags(node)
        .filter(({ tagName }) => tagName.text === wanted)
        .map(({ comment }) => comment.split(/ - (.*)/s))
        .map(([tagged, description]) => ({ name: tagged, description })),
    members: node.members
      .filter((member) => member.name && !/^#|Callback$|^observed/.test(member.name.text))
      .map((member) => ({
        kind: ts.isMethodDeclaration(member) ? 'method' : 'field',
        name: member.name.text,
        description: commentOn(member),
      })),
  };
}

export function settings() {
  // Hints are elements, and no attribute.
  const members = declarationOf('src/model/settings', 'Options').members.filter(({ name }) => name !== 'hints');
  return members.map(({ name, description }) => ({
    option: name,
    name: name.replace(/[A-Z]/g, '-$&').toLowerCase(),
    description: description.replace("`'off'`", '`off`'),
  }));
}
