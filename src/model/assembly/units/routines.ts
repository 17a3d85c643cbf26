export { endUnitReports, startUnitReports, unitReportsAt } from './reports';
