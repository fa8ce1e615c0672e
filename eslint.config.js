export { default } from "@tenfold/config/eslint";
