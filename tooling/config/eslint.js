import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import { basename } from "node:path";
import ts from "typescript-eslint";

const MODEL_BASE = ["tensor-core", "optim-fmincg", "gradcheck", "linalg", "classifier"];

/** The Tenfold packages that each package's source may import. Only the CLI may import the GPL `matfile`. */
const MAY_IMPORT = {
  "packages/tensor-core": [],
  "packages/optim-fmincg": [],
  "packages/gradcheck": [],
  "packages/linalg": ["tensor-core"],
  "packages/classifier": ["tensor-core"],
  "packages/logreg": MODEL_BASE,
  "packages/nn": MODEL_BASE,
  "packages/datafiles": ["tensor-core"],
  "packages/matfile": ["tensor-core", "datafiles"],
  "packages/tabular": ["tensor-core", "classifier", "logreg", "datafiles"],
  "packages/loader": ["tensor-core", "classifier", "datafiles", "tabular"],
  "packages/datasets-digits": ["tensor-core", "datafiles"],
  "packages/reader": ["tensor-core", "nn"],
  "apps/demo": [...MODEL_BASE, "logreg", "nn", "datafiles", "tabular", "loader", "datasets-digits", "reader"],
};

const layers = Object.entries(MAY_IMPORT).map(([folder, allowed]) => ({
  files: [`${folder}/src/**`],
  rules: {
    "no-restricted-imports": [
      "error",
      {
        patterns: [
          {
            regex: `^@tenfold/(?!(${[basename(folder), ...allowed].join("|")})(/|$))`,
            message: `${folder} may import only: ${allowed.join(", ") || "no other Tenfold package"}.`,
          },
          { regex: "^(\\.\\./)+([^.][^/]*/)+src/", message: "Import another package by its name." },
        ],
      },
    ],
  },
}));

export default defineConfig(
  globalIgnores(["**/dist", "**/generated", "**/.cache"]),
  js.configs.recommended,
  ts.configs.strict,
  {
    files: ["**/*.js"],
    languageOptions: { globals: { console: "readonly", process: "readonly", URL: "readonly" } },
  },
  {
    files: ["**/{src,scripts,assembly}/**/*.{ts,tsx}"],
    rules: { "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }] },
  },
  layers,
);
