import type { TripFigures } from "@tripmate/contracts";
import { reportCells } from "@tripmate/travel/render/report";
import type { ReactNode } from "react";

const HEADINGS = ["Trips", "Spend", "CO2e", "Time to decide", "Within policy"];

/** A line for each currency. */
export function Amounts({ amounts }: { amounts: string[] }) {
  return amounts.map((amount) => <div key={amount}>{amount}</div>);
}

interface FiguresTableProps<Row> {
  heading: string;
  rows: Row[];
  labelOf: (row: Row) => ReactNode;
}

export function FiguresTable<Row extends TripFigures>(props: FiguresTableProps<Row>) {
  const { heading, rows, labelOf } = props;
  return (
    // On a phone it scrolls sideways, which the keyboard must be able to do too.
    <div className="figures-table" role="group" aria-label={`${heading} figures`} tabIndex={0}>
      <table>
        <thead>
          <tr>
            {[heading, ...HEADINGS].map((name) => (
              <th key={name} scope="col">
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, at) => {
            const { trips, spend, co2e, timeToDecide, withinPolicy } = reportCells(row);
            return (
              <tr key={at}>
                <th scope="row">{labelOf(row)}</th>
                <td>{trips}</td>
                <td>
                  <Amounts amounts={spend} />
                </td>
                <td>{co2e}</td>
                <td>{timeToDecide}</td>
                <td>{withinPolicy}</td>
              </tr>
            );
          })}
        </tbody>
      </table>
    </div>
  );
}
