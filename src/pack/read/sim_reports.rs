//! `[sim-report.ID]` tables.

use super::*;

pub(super) fn read_sim_reports(pack: Reader) -> Registry<SimReport> {
    pack.entries("sim-report").map(|(id, node)| read_report(id, pack.inner("sim-report", node))).collect()
}

fn read_report(id: &str, table: Reader) -> SimReport {
    let label = entry_label(id, table.node, table.faults);
    let mut report = SimReport { label, figures: Vec::new(), columns: Vec::new() };
    let columns = table.get("columns").map_or(&[][..], Node::items);
    if columns.is_empty() {
        table.error(msg!(
            "`{id}` needs `columns`, such as `columns = [{{ id = \"uses\" }}]`",
            "`{id}` necesita `columns`, por ejemplo `columns = [{{ id = \"uses\" }}]`"
        ));
    }
    for column in columns {
        add_column(&mut report, column, table.faults);
    }
    table.finish();
    report
}

fn add_column(report: &mut SimReport, node: &Node, faults: &Faults) {
    if node.get("id").is_none() {
        return faults.error(
            &node.place,
            msg!(
                "a column is a table with an `id`, such as `{{ id = \"uses\" }}`",
                "una columna es una tabla con un `id`, como `{{ id = \"uses\" }}`"
            ),
        );
    }
    let table = Reader::new(node, &keys::COLUMN, faults);
    let [id, of, per] = ["id", "of", "per"].map(|key| table.id(key));
    let is_percent = table.flag("percent");
    table.finish();
    let Some(id) = id else { return };
    if report.columns.iter().any(|column| column.label.id == id) {
        table.error(msg!("this report already has a column `{id}`", "este informe ya tiene una columna `{id}`"));
    }
    let mut position = |figure: Id| {
        report.figures.iter().position(|known| *known == figure).unwrap_or_else(|| {
            report.figures.push(figure);
            report.figures.len() - 1
        })
    };
    let (of, per) = (position(of.unwrap_or(id)), per.map(position));
    report.columns.push(ReportColumn { label: read_label(id, node, faults), of, per, is_percent });
}
